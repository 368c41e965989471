// Which senses have these keys, or are in the synsets with these names, offsets or numbers under a word?
// Parameters: $names ([{written, keys, synset, offsets, form, pos, number, satellite}]), $lexicon
UNWIND $names AS name
CALL (name) {
  UNWIND name.keys AS key
  MATCH (sense:Sense {key: key, lexicon: $lexicon}) RETURN sense
  UNION
  MATCH (sense:Sense)-[:IN_SYNSET]->(:Synset {name: name.synset, lexicon: $lexicon}) RETURN sense
  UNION
  UNWIND name.offsets AS offset
  MATCH (sense:Sense)-[:IN_SYNSET]->(synset:Synset {offset: offset}) WHERE synset.lexicon = $lexicon RETURN sense
  UNION
  UNWIND CASE WHEN name.number > 0 THEN [name.form] ELSE [] END AS form
  MATCH (word:Lemma {form: form})-[:HAS_SENSE]->(numbered)-[:IN_SYNSET]->(synset)
  WHERE word.pos = name.pos AND numbered.rank = name.number AND synset.lexicon = $lexicon
    AND synset.offset IS NOT NULL AND numbered.key CONTAINS CASE WHEN name.satellite THEN '%5' ELSE '%' END
    AND NOT EXISTS { (:Synset {name: name.synset, lexicon: $lexicon}) }
  MATCH (sense:Sense)-[:IN_SYNSET]->(synset) RETURN sense
}
MATCH (lemma:Lemma)-[:HAS_SENSE]->(sense)
RETURN name.written AS written, sense.key AS key, lemma.form AS lemma, lemma.pos AS pos, sense.source AS source,
  sense.irregular AS irregular
ORDER BY key
