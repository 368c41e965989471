// Undoes text/write_seeds.
UNWIND $rows AS row
MATCH (:Sense {key: row[0], lexicon: $lexicon})-[:HAS_SEED]->(seed)
WHERE seed.source = row[2].source AND seed.kind = row[2].kind AND seed.text = row[2].text
  AND coalesce(seed.relation, '') = coalesce(row[2].relation, '')
DETACH DELETE seed
