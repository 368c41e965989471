// Deletes some senses' counts in a corpus, and what graphwsd tagged with them there.
// Parameters: $corpus, $lexicon (null for all), $lemmas (forms; null for all)
MATCH (sense:Sense)-[found:FOUND_IN]->(:Source {name: $corpus})
WHERE ($lexicon IS NULL OR sense.lexicon = $lexicon)
  AND ($lemmas IS NULL OR EXISTS { (lemma)-[:HAS_SENSE]->(sense) WHERE lemma.form IN $lemmas })
WITH sense, found LIMIT 500
CALL (sense) {
  MATCH (sense)-[link:OCCURS_IN|TAGGED_IN {corpus: $corpus}]->()
  DELETE link
}
DELETE found
RETURN count(*) = 500 AS more
