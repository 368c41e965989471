// Which format and revision has the graph, and is a change still being applied?
MATCH (state:Graphwsd {part: 'state'})
RETURN state.schema AS schema, state.revision AS revision, state.step < state.steps AS changing
