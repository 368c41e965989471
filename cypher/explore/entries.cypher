// What do these senses mean?
// Parameters: $keys (['bank%1:17:01::']), $lexicon ('wordnet')
UNWIND $keys AS key
MATCH (lemma)-[:HAS_SENSE]->(sense:Sense {key: key, lexicon: $lexicon})-[:IN_SYNSET]->(synset)
RETURN key AS sense, lemma.form AS lemma, lemma.pos AS pos, synset.name AS synset, synset.definition AS definition
