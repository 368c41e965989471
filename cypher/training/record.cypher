// Records what a corpus's generalizations or tags are made from, so that training can skip them next time.
// Parameters: $part, $corpus, $lexicon, $stamp, $lemmas (JSON: a digest of each lemma's examples)
MERGE (trained:Trained {part: $part, corpus: $corpus, lexicon: $lexicon})
SET trained.stamp = $stamp, trained.lemmas = $lemmas
