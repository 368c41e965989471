// Parameters: $step
MATCH (state:Graphwsd {part: 'state'})
MATCH (staged:Staged {generation: state.inherited, step: $step})
RETURN staged.parameters AS parameters
