// All of a load's seeds.
// Parameters: $corpus, $most
MATCH (seed:Seed {source: $corpus})
WITH seed LIMIT $most
RETURN seed, [(seed)-[link:HAS_SEED|WITH]-() | link]
