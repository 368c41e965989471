// The numbers of a corpus's sentences.
// Parameters: $corpus
MATCH (sentence:Sentence {corpus: $corpus}) WHERE sentence.number >= 0
RETURN collect(sentence.number) AS numbers
