// Takes a lock, which lasts until the transaction ends.
// Parameters: $part ('lock' for writers, or 'resume' for those who carry on with another command's change)
MATCH (lock:Graphwsd {part: $part})
SET lock.held = true
