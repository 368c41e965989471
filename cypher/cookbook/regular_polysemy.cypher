// Which words have a sense in each of two categories, as "crane" is an animal and an artifact?
// :param one => "noun.animal"
// :param other => "noun.artifact"
MATCH (synset:Synset {supersense: $one})<-[:IN_SYNSET]-(first)<-[:HAS_SENSE]-(lemma)
MATCH (lemma)-[:HAS_SENSE]->(second)-[:IN_SYNSET]->(:Synset {supersense: $other})
RETURN lemma.form AS word, first.key AS one, second.key AS other
ORDER BY first.count * second.count DESC, word, one, other LIMIT 25
