// A corpus's documents, from one number on.
// Parameters: $corpus, $first, $most
MATCH (document:Document {corpus: $corpus}) WHERE document.number >= $first
RETURN document LIMIT $most
