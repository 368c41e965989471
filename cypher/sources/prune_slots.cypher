// Deletes some slots that nothing refers to any more.
MATCH (slot:Slot)
WHERE COUNT { (slot)--() } <= 1
WITH slot LIMIT 20000
DETACH DELETE slot
RETURN count(*) = 20000 AS more
