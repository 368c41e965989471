// The batches that format 1 left to be applied.
MATCH (state:Graphwsd {part: 'state'})
MATCH (staged:Staged {generation: state.inherited}) WHERE staged.step >= 0
RETURN staged.step AS step, staged.name AS name ORDER BY step
