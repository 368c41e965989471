// Parameters: $corpus
MATCH (seed:Seed {source: $corpus})
WITH seed LIMIT 10000
DETACH DELETE seed
RETURN count(*) = 10000 AS more
