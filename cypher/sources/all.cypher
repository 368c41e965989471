// What is loaded?
MATCH (source:Source) WHERE source.kind IS NOT NULL AND source.digest IS NOT NULL
RETURN properties(source) AS source ORDER BY source.name
