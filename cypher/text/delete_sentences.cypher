// Deletes some of a corpus's sentences, and the occurrences in them.
// Parameters: $corpus
MATCH (sentence:Sentence {corpus: $corpus}) WHERE sentence.number >= 0
WITH sentence LIMIT 2000
DETACH DELETE sentence
RETURN count(*) = 2000 AS more
