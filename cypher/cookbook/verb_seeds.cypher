// Beside which nouns is each sense of a verb known to occur?
// :param verb => "light"
MATCH (:Lemma {form: $verb, pos: 'v'})-[:HAS_SENSE]->(sense)-[:HAS_SEED]->(seed)-[:WITH]->(noun)
WITH sense, seed.relation AS relation, noun, sum(seed.count) AS count ORDER BY count DESC, noun.form
RETURN sense.key AS sense, relation, collect(noun.form)[..10] AS nouns, sum(count) AS count
ORDER BY count DESC, sense, relation LIMIT 25
