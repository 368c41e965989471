// The order of the latest annotation in any of these loads, or 0.
// Parameters: $corpora
UNWIND $corpora AS corpus
CALL (corpus) {
  MATCH ()-[example:HAS_EXAMPLE {corpus: corpus}]->() WHERE example.annotationOrder > 0
  RETURN example.annotationOrder AS order ORDER BY example.corpus DESC, example.annotationOrder DESC LIMIT 1
}
RETURN coalesce(max(order), 0) AS order
