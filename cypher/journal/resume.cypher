// Notes that a command is taking up another's change. Did the last one that did so get no further?
MATCH (state:Graphwsd {part: 'state'})
SET state.turn = true
WITH state, state.resumed IS NOT NULL AS again WHERE state.step < state.steps
SET state.resumed = true
RETURN again, state.generation AS generation, state.step AS step
