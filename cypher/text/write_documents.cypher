// Parameters: $rows (maps of properties)
UNWIND $rows AS row
CREATE (document:Document)
SET document = row
