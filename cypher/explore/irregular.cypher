// Of which words are these irregular forms?
// Parameters: $forms (['geese', 'gave']), $lexicon ('wordnet')
MATCH (sense:Sense)
WHERE sense.irregular IS NOT NULL AND any(form IN $forms WHERE form IN sense.irregular) AND sense.lexicon = $lexicon
MATCH (lemma)-[:HAS_SENSE]->(sense)
UNWIND [form IN $forms WHERE form IN sense.irregular] AS form
RETURN form, lemma.pos AS pos, collect(DISTINCT lemma.form) AS bases
