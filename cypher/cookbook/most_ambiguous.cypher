// Which words does a corpus use in the most senses?
// :param corpus => "semcor"
MATCH (lemma)-[:HAS_SENSE]->()-[found:FOUND_IN]->(:Source {name: $corpus})
WHERE found.count > 0
WITH lemma, count(*) AS senses, sum(found.count) AS uses
RETURN lemma.form AS word, lemma.pos AS pos, senses, uses
ORDER BY senses DESC, uses DESC, word, pos LIMIT 25
