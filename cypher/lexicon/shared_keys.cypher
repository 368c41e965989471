// Each sense of a load that is in one of WordNet 3.0's synsets, with that synset's offset.
// Parameters: $name
MATCH (sense:Sense)-[:IN_SYNSET]->(synset) WHERE sense.source = $name AND synset.offset IS NOT NULL
RETURN collect(sense.key) AS keys, collect(synset.offset) AS offsets
