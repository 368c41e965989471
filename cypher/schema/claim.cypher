// Marks the database as graphwsd's. It sorts first, so a setup that was cut short knows its own work.
// Parameters: $schema
MERGE (state:Graphwsd {part: 'state'})
ON CREATE SET state.schema = $schema
