// Which of WordNet 3.0's synsets does a load have, and with which interlingual index?
// Parameters: $name
MATCH (synset:Synset) WHERE synset.source = $name AND synset.offset IS NOT NULL
RETURN collect(synset.offset) AS offsets, collect(coalesce(synset.ili, '')) AS ilis
