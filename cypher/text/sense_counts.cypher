// How often does each of these senses occur in a corpus, and in each slot there?
// Parameters: $keys, $corpus, $lexicon
UNWIND $keys AS key
MATCH (sense:Sense {key: key, lexicon: $lexicon})-[found:FOUND_IN]->(source) WHERE source.name = $corpus
RETURN key, found.count AS count,
       [(sense)-[occurs:OCCURS_IN]->(slot) WHERE occurs.corpus = $corpus | [slot.id, occurs.count]] AS slots
