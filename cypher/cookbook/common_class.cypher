// What is the narrowest class that two nouns share, and in which of their senses?
// :param one => "crane"
// :param other => "heron"
MATCH (:Lemma {form: $one, pos: 'n'})-[:HAS_SENSE]->(first)-[:IN_SYNSET]->()-[:HYPERNYM|INSTANCE_OF*0..]->(class)
WITH DISTINCT first, class
MATCH (:Lemma {form: $other, pos: 'n'})-[:HAS_SENSE]->(second)-[:IN_SYNSET]->()-[:HYPERNYM|INSTANCE_OF*0..]->(above)
WHERE above = class
RETURN DISTINCT class.name AS class, class.area AS area, first.key AS one, second.key AS other
ORDER BY area, class, one, other LIMIT 5
