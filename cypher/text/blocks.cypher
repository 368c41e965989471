// Which sentences are in the blocks of these?
// Parameters: $numbers, $corpus
UNWIND $numbers AS number
MATCH (sentence:Sentence {corpus: $corpus, number: number})
WITH DISTINCT sentence.block AS block
MATCH (other:Sentence {corpus: $corpus, block: block})
RETURN collect(other.number) AS numbers
