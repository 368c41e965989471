// Parameters: $nodes ([the element id that it had, labels, properties])
UNWIND $nodes AS row
CREATE (node:$(row[1]))
SET node = row[2]
RETURN row[0] AS then, elementId(node) AS now
