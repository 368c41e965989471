// How often does each sense of these words occur in each group of documents?
// Parameters: $words ([['bank', 'n']]), $field ('genre'), $lexicon ('wordnet'), $language ('en'),
//   $corpora (['semcor']),
//   $chosen (null for all documents, or for each corpus a list that says by number which count)
UNWIND $words AS word
MATCH (lemma:Lemma {form: word[0], pos: word[1], language: $language})-[:HAS_SENSE]->(sense)
WHERE sense.lexicon = $lexicon
MATCH (sense)-[:HAS_EXAMPLE|TAGGED_IN]->()-[:IN_DOCUMENT]->(document)
WITH lemma, sense, document, count(*) AS count
WHERE document.corpus IN $corpora AND ($chosen IS NULL OR $chosen[document.corpus][document.number])
UNWIND document[$field] AS value
WITH DISTINCT lemma, sense, document, count, value
RETURN lemma.form AS lemma, lemma.pos AS pos, sense.key AS sense, value, sum(count) AS count
