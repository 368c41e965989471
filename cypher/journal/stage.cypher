// Stores one batch of a change that has not begun.
// Parameters: $generation, $step, $name (a statement), $parameters (zlib-packed JSON)
MERGE (staged:Staged {generation: $generation, step: $step})
SET staged.name = $name, staged.parameters = $parameters
