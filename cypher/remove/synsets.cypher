// Parameters: $rows (names), $lexicon, $most
UNWIND $rows AS name
MATCH (synset:Synset {name: name, lexicon: $lexicon})
RETURN synset LIMIT $most
