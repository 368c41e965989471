// All of a corpus's collocations.
// Parameters: $corpus, $most
MATCH ()-[fills:FILLS {corpus: $corpus}]->()
WITH fills LIMIT $most
WITH collect(fills) AS found
UNWIND range(0, size(found) - 1, 100) AS at
RETURN found[at..at + 100]
