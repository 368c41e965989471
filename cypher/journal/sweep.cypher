// Deletes some batches that were left behind, unless a change is under way. Those that a migration awaits stay.
MATCH (state:Graphwsd {part: 'state'}), (staged:Staged)
WHERE state.step = state.steps AND (state.refusal IS NULL OR state.undos = 0)
  AND staged.generation <> coalesce(state.inherited, '')
WITH staged LIMIT 20
DELETE staged
RETURN count(*) = 20 AS more
