// Parameters: $part, $corpus, $lexicon
MATCH (trained:Trained {part: $part, corpus: $corpus, lexicon: $lexicon})
DELETE trained
