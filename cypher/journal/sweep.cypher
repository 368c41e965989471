// Deletes some batches of changes that never became final.
MATCH (state:Graphwsd {part: 'state'}), (staged:Staged)
WHERE staged.generation <> coalesce(state.generation, '')
WITH staged LIMIT 100
DELETE staged
RETURN count(*) > 0 AS more
