// A load's latest annotations, with their sentences.
// Parameters: $corpus, $most
CALL () {
  MATCH ()-[example:HAS_EXAMPLE {corpus: $corpus}]->(sentence) WHERE example.annotationOrder > 0
  RETURN example.annotationOrder AS order, sentence.number AS number
  UNION ALL MATCH ()-[example:HAD_EXAMPLE {corpus: $corpus}]->(sentence) WHERE example.annotationOrder > 0
  RETURN example.annotationOrder AS order, sentence.number AS number
}
RETURN DISTINCT order, number ORDER BY order DESC LIMIT $most
