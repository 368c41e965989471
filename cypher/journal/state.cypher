// Which format and revision has the graph, and is a change still being applied or undone?
MATCH (state:Graphwsd {part: 'state'})
RETURN state.schema AS schema, state.migrating AS migrating, state.revision AS revision,
       state.generation AS generation, state.refusal AS refusal,
       state.step < state.steps OR (state.refusal IS NOT NULL AND state.undos > 0) AS changing
