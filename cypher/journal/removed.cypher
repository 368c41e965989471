// Adds a copy of what this transaction deleted to the change's undo log, and strikes off a batch that has no more.
// Parameters: $copy (zlib-packed JSON, or null if nothing was found), $more
MATCH (state:Graphwsd {part: 'state'})
MATCH (staged:Staged {generation: state.generation, step: state.step})
CALL (state, staged) {
  WITH state, staged WHERE $copy IS NOT NULL
  CREATE (:Staged {generation: state.generation + ' undo', step: state.undos, name: staged.name, parameters: $copy})
  SET state.undos = state.undos + 1
}
REMOVE state.resumed
WITH state, staged WHERE NOT $more
DELETE staged
SET state.step = state.step + 1
