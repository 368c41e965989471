// Makes a staged change final, if all its batches are there and no other change is under way.
// Parameters: $generation, $steps
MATCH (state:Graphwsd {part: 'state'})
SET state.turn = true
WITH state
WHERE state.step = state.steps
  AND COUNT { (staged:Staged {generation: $generation}) WHERE staged.step >= 0 } = $steps
SET state.generation = $generation, state.step = 0, state.steps = $steps, state.revision = state.revision + 1
RETURN state.revision AS revision
