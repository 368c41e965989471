// Deletes relationships, and then nodes. Neo4j refuses if one of those has any other relationship.
// Parameters: $links, $nodes (element ids)
CALL () { UNWIND $links AS id MATCH ()-[link]->() WHERE elementId(link) = id DELETE link }
CALL () { UNWIND $nodes AS id MATCH (node) WHERE elementId(node) = id DELETE node }
