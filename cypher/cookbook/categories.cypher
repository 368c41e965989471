// What is a corpus about, by the categories of its senses?
// :param corpus => "semcor"
MATCH (synset)<-[:IN_SYNSET]-()-[found:FOUND_IN]->(source:Source {name: $corpus})
WHERE found.count > 0
WITH source, synset.supersense AS category, sum(found.count) AS count
RETURN category, count, round(1000.0 * count / source.words, 2) AS per_thousand_words
ORDER BY count DESC, category
