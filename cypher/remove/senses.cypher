// Parameters: $rows (keys), $lexicon, $most
UNWIND $rows AS key
MATCH (sense:Sense {key: key, lexicon: $lexicon})
RETURN sense LIMIT $most
