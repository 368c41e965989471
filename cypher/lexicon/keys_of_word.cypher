// Which senses has a word?
// Parameters: $form, $lexicon
MATCH (lemma:Lemma {form: $form})-[:HAS_SENSE]->(sense:Sense)
WHERE sense.lexicon = $lexicon
RETURN sense.key AS key, lemma.pos AS pos, sense.source AS source ORDER BY pos, sense.rank, key
