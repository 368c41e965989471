// Gives up the batches that format 1 left.
MATCH (state:Graphwsd {part: 'state'})
REMOVE state.inherited
