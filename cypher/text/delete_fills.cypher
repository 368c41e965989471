// Parameters: $corpus
MATCH ()-[fills:FILLS {corpus: $corpus}]->()
WITH fills LIMIT 20000
DELETE fills
RETURN count(*) = 20000 AS more
