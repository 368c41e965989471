// Undoes training/record.
MATCH (trained:Trained {part: $part, corpus: $corpus, lexicon: $lexicon})
SET trained = coalesce($returned[0], {})
WITH trained WHERE $returned = []
DETACH DELETE trained
