// Which senses have counts or tags in a corpus? A change that was cut short may have left tags without counts.
// Parameters: $corpus, $lexicon (null for all)
CALL () {
  MATCH (sense:Sense)-[:FOUND_IN]->(:Source {name: $corpus}) RETURN sense
  UNION MATCH (sense)-[:TAGGED_IN]->(sentence:Sentence {corpus: $corpus}) WHERE sentence.number >= 0 RETURN sense
}
WITH sense WHERE sense:Sense AND ($lexicon IS NULL OR sense.lexicon = $lexicon)
RETURN sense.key AS key, sense.lexicon AS lexicon, [(lemma)-[:HAS_SENSE]->(sense) | lemma.form][0] AS form
ORDER BY lexicon, key
