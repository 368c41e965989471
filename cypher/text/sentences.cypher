// Some of a corpus's sentences, with the senses that people gave their words, and whether each has been replaced.
// Parameters: $corpus, $numbers
UNWIND $numbers AS number
MATCH (sentence:Sentence {corpus: $corpus, number: number})-[:IN_DOCUMENT]->(document)
RETURN number, sentence.block AS block, document.name AS document, sentence.start AS start,
       sentence.text AS text, sentence.parse AS parse,
       [(lemma)-[:HAS_SENSE]->(sense)-[example:HAS_EXAMPLE|HAD_EXAMPLE]->(sentence) WHERE example.tokens IS NOT NULL
        | [example.tokens, lemma.form, lemma.pos, sense.key, coalesce(example.annotationOrder, 0),
           type(example) = 'HAD_EXAMPLE']] AS marks,
       document.number AS documentNumber
