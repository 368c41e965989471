// Which slots give a word's sense away, since only one of its senses ever fills them?
// :param word => "bank"
MATCH (:Lemma {form: $word})-[:HAS_SENSE]->(sense)-[occurs:OCCURS_IN]->(slot)
WITH slot, sense.lexicon AS lexicon, collect(DISTINCT sense.key) AS senses, sum(occurs.count) AS count
WHERE size(senses) = 1
RETURN slot.name AS slot, senses[0] AS sense, count
ORDER BY count DESC, slot, sense LIMIT 25
