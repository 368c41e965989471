// The sense-tagged half of the example base. A pattern has a noun; a phrase or a frame has none.
// Parameters: $rows ([key, noun, properties]), $lexicon, $language
UNWIND $rows AS row
MATCH (sense:Sense {key: row[0], lexicon: $lexicon})
CREATE (sense)-[:HAS_SEED]->(seed:Seed)
SET seed = row[2]
WITH seed, row WHERE row[1] <> ''
MATCH (noun:Lemma {form: row[1], pos: 'n', language: $language})
CREATE (seed)-[:WITH]->(noun)
