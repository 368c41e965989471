// Parameters: $corpus
MATCH (document:Document {corpus: $corpus}) WHERE document.number >= 0
WITH document LIMIT 20000
DETACH DELETE document
RETURN count(*) = 20000 AS more
