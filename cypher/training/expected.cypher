// How often does the tagger expect each sense in a corpus, summing its probabilities?
// Parameters: $corpus, $lexicon
MATCH (sense:Sense)-[found:FOUND_IN]->(:Source {name: $corpus})
WHERE sense.lexicon = $lexicon
RETURN sense.key AS key, found.expected AS expected
