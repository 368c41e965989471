// Records a load. What was trained on the last load of that name is out of date.
// Parameters: $source (a map with its name)
MERGE (source:Source {name: $source.name})
SET source += $source
WITH source
MATCH (trained:Trained)
WHERE trained.corpus = source.name
   OR (source.kind IN ['wordnet', 'inventory'] AND trained.lexicon = source.lexicon)
DELETE trained
