// Gives up a change at one of its batches, unless someone got past that meanwhile. Its undo log is then to be run.
// Parameters: $generation, $step, $refusal (why)
MATCH (state:Graphwsd {part: 'state'})
SET state.turn = true
WITH state
WHERE state.generation = $generation AND state.step = $step AND state.step < state.steps
SET state.refusal = $refusal, state.steps = state.step, state.revision = state.revision - 1
