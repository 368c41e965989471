// The documents of a load, with their genres.
// Parameters: $corpus
MATCH (document:Document {corpus: $corpus}) WHERE document.number >= 0
RETURN document.number AS number, document.genre AS genre
