// Takes the writers' lock, which lasts until the transaction ends.
MATCH (lock:Graphwsd {part: 'lock'})
SET lock.held = true
