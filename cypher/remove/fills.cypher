// All of a corpus's collocations.
// Parameters: $corpus, $most
MATCH ()-[fills:FILLS {corpus: $corpus}]->()
RETURN fills LIMIT $most
