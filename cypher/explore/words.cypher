// Which senses have these words?
// Parameters: $forms (['bank']), $lexicon ('wordnet')
UNWIND $forms AS form
MATCH (lemma:Lemma {form: form})-[:HAS_SENSE]->(sense)
WHERE sense.lexicon = $lexicon
RETURN sense.key AS key, form, lemma.pos AS pos, sense.written AS written
ORDER BY form, CASE pos WHEN 'n' THEN 0 WHEN 'v' THEN 1 ELSE 2 END, pos, sense.rank, key
