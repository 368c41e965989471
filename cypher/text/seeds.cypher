// A load's seeds.
// Parameters: $source, $verbs (forms, or null for all)
MATCH (lemma)-[:HAS_SENSE]->(sense)-[:HAS_SEED]->(seed:Seed {source: $source})
WHERE $verbs IS NULL OR lemma.form IN $verbs
RETURN sense.key AS key, lemma.form AS lemma, seed.kind AS kind, coalesce(seed.relation, '') AS relation,
       seed.text AS text, seed.count AS count, seed.given AS given
