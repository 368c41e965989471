// Some senses' counts in a corpus, and with $tags what graphwsd tagged with them there.
// Parameters: $rows ([key, lexicon]), $corpus, $tags, $most
UNWIND $rows AS row
MATCH (sense:Sense {key: row[0], lexicon: row[1]})
CALL (sense) {
  MATCH (sense)-[link:FOUND_IN]->(source) WHERE source.name = $corpus RETURN link
  UNION ALL MATCH (sense)-[link:OCCURS_IN]->() WHERE link.corpus = $corpus RETURN link
  UNION ALL WITH sense WHERE $tags MATCH (sense)-[link:TAGGED_IN]->() WHERE link.corpus = $corpus RETURN link
}
WITH link LIMIT $most
WITH collect(link) AS found
UNWIND range(0, size(found) - 1, 100) AS at
RETURN found[at..at + 100]
