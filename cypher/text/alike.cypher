// Which of a corpus's sentences have these letters?
// Parameters: $hashes, $corpus
UNWIND $hashes AS hash
MATCH (sentence:Sentence {lettersHash: hash}) USING INDEX sentence:Sentence(lettersHash)
WHERE sentence.corpus = $corpus
RETURN collect(sentence.number) AS numbers
