// Undoes lexicon/write_senses.
CALL () {
  UNWIND $returned AS before
  MATCH (sense:Sense {key: before.key, lexicon: $lexicon})
  SET sense += before
  WITH sense
  MATCH (sense)-[link:HAS_SENSE|IN_SYNSET]-()
  DELETE link
}
WITH [before IN $returned | before.key] AS updated
UNWIND $rows AS row
MATCH (sense:Sense {key: row[3].key, lexicon: $lexicon}) WHERE NOT row[3].key IN updated
DETACH DELETE sense
