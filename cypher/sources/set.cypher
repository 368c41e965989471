// Records a load, and returns the record that it replaces.
// Parameters: $source (a map with its name)
MERGE (source:Source {name: $source.name})
WITH source, CASE WHEN size(keys(source)) > 1 THEN properties(source) END AS before
SET source += $source
RETURN collect(before)
