// Deletes some batches of one generation.
// Parameters: $generation
MATCH (staged:Staged {generation: $generation}) WHERE staged.step >= 0
WITH staged LIMIT 20
DELETE staged
RETURN count(*) = 20 AS more
