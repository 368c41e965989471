// Forgets a load, and what was trained on it.
// Parameters: $name
MATCH (source:Source {name: $name})
OPTIONAL MATCH (trained:Trained)
WHERE trained.corpus = $name OR (source.kind IN ['wordnet', 'inventory'] AND trained.lexicon = source.lexicon)
DELETE trained, source
