// Where does a corpus prefer another sense to the one that the lexicon lists first?
// :param corpus => "semcor"
MATCH (sense)-[found:FOUND_IN]->(source:Source {name: $corpus})
WHERE found.count > 1 AND sense.rank > 1
MATCH (sense)<-[:HAS_SENSE]-(lemma)-[:HAS_SENSE]->(first {rank: 1, lexicon: sense.lexicon})
OPTIONAL MATCH (first)-[usual:FOUND_IN]->(source)
WITH sense, found.count AS count, first, coalesce(usual.count, 0) AS first_count
WHERE count > first_count
MATCH (sense)-[:IN_SYNSET]->(synset)
RETURN sense.key AS sense, count, first.key AS first, first_count, synset.definition AS definition
ORDER BY count - first_count DESC, sense LIMIT 25
