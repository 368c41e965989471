// Each sense of a load, with its word.
// Parameters: $name
MATCH (lemma:Lemma)-[:HAS_SENSE]->(sense:Sense {source: $name})
RETURN sense.key AS key, lemma.form AS lemma, lemma.pos AS pos
