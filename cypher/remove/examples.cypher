// Single examples, whether or not a later one has replaced them.
// Parameters: $rows ([sentence, order, tokens, key]), $corpus, $most
UNWIND $rows AS row
MATCH (:Sentence {corpus: $corpus, number: row[0]})<-[example:HAS_EXAMPLE|HAD_EXAMPLE]-(sense)
WHERE coalesce(example.annotationOrder, 0) = row[1] AND example.tokens = row[2] AND sense.key = row[3]
RETURN example LIMIT $most
