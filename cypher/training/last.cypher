// What were a corpus's generalizations or tags made from?
// Parameters: $part ('generalizations' or 'tags'), $corpus, $lexicon
MATCH (trained:Trained {part: $part, corpus: $corpus, lexicon: $lexicon})
RETURN trained.stamp AS stamp, trained.taught AS taught
