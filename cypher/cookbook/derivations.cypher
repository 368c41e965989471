// Which words does each sense of a word derive from or give rise to?
// :param word => "light"
MATCH (:Lemma {form: $word})-[:HAS_SENSE]->(sense)-[:DERIVATION]-(related)<-[:HAS_SENSE]-(lemma)
MATCH (sense)-[:IN_SYNSET]->(synset)
WITH DISTINCT sense, synset, lemma ORDER BY lemma.form, lemma.pos
RETURN sense.key AS sense, collect(lemma.form + '.' + lemma.pos) AS related, synset.definition AS definition
ORDER BY sense
