// Makes a graph of format 1 one of format 2 that is still migrating. A change under way is set aside as inherited.
MATCH (state:Graphwsd {part: 'state'})
SET state.turn = true
WITH state WHERE state.schema = 1
SET state.schema = 2, state.migrating = true, state.inherited = CASE WHEN state.step < state.steps THEN state.generation END
SET state.steps = state.step
