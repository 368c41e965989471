// The synsets above those of a load, whose subtrees change with it.
// Parameters: $names, $lexicon
UNWIND $names AS name
MATCH (:Synset {name: name, lexicon: $lexicon})-[:HYPERNYM|INSTANCE_OF*0..]->(above)
RETURN DISTINCT above.name AS name ORDER BY name
