// The records of what was trained on a load, or with a lexicon.
// Parameters: $name, $lexicon (or null), $most
MATCH (trained:Trained) WHERE trained.corpus = $name OR trained.lexicon = $lexicon
RETURN trained LIMIT $most
