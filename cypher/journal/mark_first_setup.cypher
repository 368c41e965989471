// Records that the graph's first setup is under way, or that it no longer is.
// Parameters: $unfinished
MATCH (state:Graphwsd {part: 'state'})
SET state.firstSetup = CASE WHEN $unfinished THEN true END
