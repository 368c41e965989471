// Has the graph's first setup begun, and not yet loaded everything?
MATCH (state:Graphwsd {part: 'state'})
RETURN state.firstSetup IS NOT NULL AS unfinished
