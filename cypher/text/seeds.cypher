// A load's seeds.
// Parameters: $source
MATCH (lemma)-[:HAS_SENSE]->(sense)-[:HAS_SEED]->(seed:Seed {source: $source})
RETURN sense.key AS key, lemma.form AS lemma, seed.kind AS kind, coalesce(seed.relation, '') AS relation,
       seed.text AS text, seed.count AS count, seed.given AS given
