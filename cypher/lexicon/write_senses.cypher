// Creates senses, or updates them in place and returns what they held. Each goes between its word and its synset.
// Parameters: $rows ([form, pos, synset, properties]), $lexicon, $language
UNWIND $rows AS row
MATCH (lemma:Lemma {form: row[0], pos: row[1], language: $language})
MATCH (synset:Synset {name: row[2], lexicon: $lexicon})
MERGE (sense:Sense {key: row[3].key, lexicon: $lexicon})
WITH lemma, sense, synset, row, CASE WHEN sense.source IS NOT NULL
  THEN sense {.key, .fileId, .entryId, .written, .rank, .count, .irregular, .source} END AS before
SET sense += row[3]
CREATE (lemma)-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(synset)
RETURN collect(before)
