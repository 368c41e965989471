// Opens the graph for loading.
MERGE (:Graphwsd {part: 'lock'})
MERGE (:Graphwsd {part: 'resume'})
MERGE (state:Graphwsd {part: 'state'})
SET state.revision = coalesce(state.revision, 0), state.step = coalesce(state.step, 0),
    state.steps = coalesce(state.steps, 0)
