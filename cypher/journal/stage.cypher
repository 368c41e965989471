// Stores one batch of a change that is not final yet.
// Parameters: $generation, $step, $name (a statement), $parameters (zlib-packed JSON)
MERGE (staged:Staged {generation: $generation, step: $step})
SET staged.name = $name, staged.parameters = $parameters
