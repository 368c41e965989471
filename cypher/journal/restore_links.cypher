// Parameters: $links ([the start's element id, type, the end's, properties])
UNWIND $links AS row
MATCH (start) WHERE elementId(start) = row[0]
MATCH (end) WHERE elementId(end) = row[2]
CREATE (start)-[link:$(row[1])]->(end)
SET link = row[3]
