// Some of a load's seeds.
// Parameters: $rows ([key, lemma, kind, relation, text]), $corpus, $lexicon, $most
UNWIND $rows AS row
MATCH (:Sense {key: row[0], lexicon: $lexicon})-[:HAS_SEED]->(seed)
WHERE seed.source = $corpus AND seed.kind = row[2] AND coalesce(seed.relation, '') = row[3] AND seed.text = row[4]
WITH seed LIMIT $most
RETURN seed, [(seed)-[link:HAS_SEED|WITH]-() | link]
