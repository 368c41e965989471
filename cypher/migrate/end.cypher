// Ends the migration. Training goes by other digests now, so those of format 1 go.
CALL () { MATCH (trained:Trained) SET trained.taught = '{}' REMOVE trained.lemmas }
MATCH (state:Graphwsd {part: 'state'})
REMOVE state.migrating
