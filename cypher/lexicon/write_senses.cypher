// Creates senses, or updates them in place, each between its word and its synset.
// Parameters: $rows ([form, pos, synset, properties]), $lexicon, $language
UNWIND $rows AS row
MERGE (lemma:Lemma {form: row[0], pos: row[1], language: $language})
MERGE (sense:Sense {key: row[3].key, lexicon: $lexicon})
SET sense += row[3]
WITH lemma, sense, row
MATCH (synset:Synset {name: row[2], lexicon: $lexicon})
CREATE (lemma)-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(synset)
