// Undoes lexicon/write_synsets.
CALL () {
  UNWIND $returned AS before
  MATCH (synset:Synset {name: before.name, lexicon: $lexicon})
  SET synset += before
}
WITH [before IN $returned | before.name] AS updated
UNWIND $rows AS row
MATCH (synset:Synset {name: row.name, lexicon: $lexicon}) WHERE NOT row.name IN updated
DETACH DELETE synset
