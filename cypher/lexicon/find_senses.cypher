// Which of these keys are senses, and of which words?
// Parameters: $keys, $lexicon
UNWIND $keys AS key
MATCH (lemma:Lemma)-[:HAS_SENSE]->(sense:Sense {key: key, lexicon: $lexicon})
RETURN key, lemma.form AS lemma, lemma.pos AS pos, sense.source AS source, sense.irregular AS irregular
