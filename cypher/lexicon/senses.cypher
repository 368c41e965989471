// Every sense of a lexicon.
// Parameters: $lexicon
MATCH (sense:Sense)
WHERE sense.lexicon = $lexicon
MATCH (lemma)-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(synset)
RETURN lemma.form AS lemma, lemma.pos AS pos, sense.key AS key, synset.name AS synset, sense.written AS written,
       sense.rank AS rank, sense.irregular AS irregular, sense.source AS source
