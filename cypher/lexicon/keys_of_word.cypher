// Which senses has a word?
// Parameters: $form, $lexicon
MATCH (lemma:Lemma {form: $form})-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset)
WHERE sense.lexicon = $lexicon
RETURN sense.key AS key, lemma.pos AS pos, sense.source AS source, synset.definition AS definition
ORDER BY pos, sense.rank, key
