// Marks a load as one that format 1 left half applied. Nothing that was trained on it counts.
// Parameters: $source (its name, and its record if the graph may have none yet)
MERGE (source:Source {name: $source.name})
SET source += CASE WHEN source.kind IS NULL THEN $source ELSE {} END, source.unfinished = true
WITH source
MATCH (trained:Trained {corpus: source.name})
DELETE trained
