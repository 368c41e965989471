// Parameters: $rows (keys), $lexicon
UNWIND $rows AS key
MATCH (sense:Sense {key: key, lexicon: $lexicon})
DETACH DELETE sense
