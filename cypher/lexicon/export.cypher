// An inventory as the rows that it was loaded from.
// Parameters: $name
MATCH (lemma)-[:HAS_SENSE]->(sense:Sense {source: $name})-[:IN_SYNSET]->(synset)
WITH lemma, sense, synset ORDER BY lemma.form, lemma.pos, sense.rank
RETURN replace(sense.written, '_', ' ') AS lemma, lemma.pos AS pos, sense.key AS sense,
       synset.definition AS definition, [(synset)-[:HYPERNYM {source: $name}]->(above) | above.name][0] AS hypernym,
       synset.supersense AS category
