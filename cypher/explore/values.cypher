// Which values has a field, and in which documents? Each item of a list is a value.
// Parameters: $field ('genre'), $corpora (['semcor'])
UNWIND $corpora AS corpus
MATCH (document:Document {corpus: corpus}) WHERE document.number >= 0
UNWIND document[$field] AS value
RETURN corpus, value, collect(DISTINCT document.number) AS documents
