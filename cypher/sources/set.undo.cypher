// Undoes sources/set.
MATCH (source:Source {name: $source.name})
SET source = coalesce($returned[0], {})
WITH source WHERE $returned = []
DETACH DELETE source
