// A corpus's sentences in order, with the senses that people gave their words.
// Parameters: $corpus
MATCH (sentence:Sentence {corpus: $corpus}) WHERE sentence.number >= 0
WITH sentence ORDER BY sentence.corpus, sentence.number
MATCH (sentence)-[:IN_DOCUMENT]->(document)
RETURN sentence.number AS number, sentence.block AS block, document.name AS document, sentence.start AS start,
       sentence.text AS text, sentence.parse AS parse,
       [(lemma)-[:HAS_SENSE]->(sense)-[example:HAS_EXAMPLE]->(sentence) WHERE example.tokens IS NOT NULL
        | [example.tokens, lemma.form, lemma.pos, sense.key]] AS marks,
       document.number AS documentNumber
