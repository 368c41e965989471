// Records what a corpus's generalizations or tags are made from, so that training can skip them next time.
// It returns the record that it replaces.
// Parameters: $part, $corpus, $lexicon, $stamp, $taught (JSON: digests of what the user's examples teach)
MERGE (trained:Trained {part: $part, corpus: $corpus, lexicon: $lexicon})
WITH trained, CASE WHEN trained.stamp IS NOT NULL THEN properties(trained) END AS before
SET trained.stamp = $stamp, trained.taught = $taught
RETURN collect(before)
