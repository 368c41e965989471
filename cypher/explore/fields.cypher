// Which fields have the documents of these corpora?
// Parameters: $corpora (['semcor'])
UNWIND $corpora AS corpus
MATCH (document:Document {corpus: corpus}) WHERE document.number >= 0
UNWIND keys(document) AS field
RETURN DISTINCT field ORDER BY field
