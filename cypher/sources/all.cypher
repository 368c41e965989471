// What is loaded?
MATCH (source:Source)
RETURN properties(source) AS source ORDER BY source.name
