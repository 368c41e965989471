// Strikes off the batch that this transaction applied.
MATCH (state:Graphwsd {part: 'state'})
MATCH (staged:Staged {generation: state.generation, step: state.step})
DELETE staged
SET state.step = state.step + 1
