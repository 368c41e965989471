// The words of a load that have irregular forms.
// Parameters: $name
MATCH (lemma)-[:HAS_SENSE]->(sense:Sense) WHERE sense.source = $name AND sense.irregular IS NOT NULL
RETURN DISTINCT lemma.form AS lemma, lemma.pos AS pos, sense.irregular AS forms ORDER BY lemma, pos
