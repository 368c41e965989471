// Moves the batch that this transaction wrote to the change's undo log.
// Parameters: $returned (zlib-packed JSON: the rows that its statement returned)
MATCH (state:Graphwsd {part: 'state'})
MATCH (staged:Staged {generation: state.generation, step: state.step})
WITH state, staged, state.undos AS place
SET staged.generation = state.generation + ' undo', staged.step = place, staged.returned = $returned,
    state.step = state.step + 1, state.undos = place + 1
REMOVE state.resumed
