// Takes the last entry off the undo log of a refused change.
MATCH (state:Graphwsd {part: 'state'})
SET state.turn = true
WITH state WHERE state.refusal IS NOT NULL AND state.undos > 0
SET state.undos = state.undos - 1
WITH state
MATCH (entry:Staged {generation: state.generation + ' undo', step: state.undos})
WITH entry, entry.name AS name, entry.parameters AS parameters, entry.returned AS returned
DELETE entry
RETURN name, parameters, returned
