// The next batch to apply. Writing to the state first makes appliers take turns.
MATCH (state:Graphwsd {part: 'state'})
SET state.turn = true
WITH state WHERE state.step < state.steps
OPTIONAL MATCH (staged:Staged {generation: state.generation, step: state.step})
RETURN staged.name AS name, staged.parameters AS parameters, state.generation AS generation, state.step AS step,
       state.steps AS steps
