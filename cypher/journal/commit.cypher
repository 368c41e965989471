// Begins a staged change, if all its batches are there and the graph is as it was when they were made.
// Parameters: $generation, $steps, $follows (the generation of the last change)
MATCH (state:Graphwsd {part: 'state'})
SET state.turn = true
WITH state
WHERE state.step = state.steps AND (state.refusal IS NULL OR state.undos = 0)
  AND coalesce(state.generation, '') = coalesce($follows, '')
  AND COUNT { (staged:Staged {generation: $generation}) WHERE staged.step >= 0 } = $steps
SET state.generation = $generation, state.step = 0, state.steps = $steps, state.revision = state.revision + 1,
    state.undos = 0
REMOVE state.refusal, state.resumed, state.inherited
RETURN state.revision AS revision
