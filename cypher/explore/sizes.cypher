// How many words has each group of documents?
// Parameters: $field ('genre'), $corpora (['semcor']),
//   $chosen (null for all documents, or for each corpus a list that says by number which count)
UNWIND $corpora AS corpus
MATCH (document:Document {corpus: corpus})
WHERE document.number >= 0 AND ($chosen IS NULL OR $chosen[corpus][document.number])
UNWIND document[$field] AS value
WITH DISTINCT document, value
RETURN value, sum(document.words) AS words
