// Parameters: $rows (names), $lexicon
UNWIND $rows AS name
MATCH (synset:Synset {name: name, lexicon: $lexicon})
DETACH DELETE synset
