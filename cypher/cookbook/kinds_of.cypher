// Which kinds of a thing do the corpora mention most?
// :param word => "bird"
MATCH (:Lemma {form: $word, pos: 'n'})-[:HAS_SENSE]->({rank: 1})-[:IN_SYNSET]->(top)
MATCH (top)<-[:HYPERNYM|INSTANCE_OF*]-(kind)
WITH DISTINCT kind
MATCH (kind)<-[:IN_SYNSET]-()-[found:FOUND_IN]->()
WHERE found.count > 0
RETURN kind.name AS synset, sum(found.count) AS count, kind.definition AS definition
ORDER BY count DESC, synset LIMIT 25
