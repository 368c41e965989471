// Which sentences of a load have examples of these senses?
// Parameters: $keys, $lexicon, $corpus
UNWIND $keys AS key
MATCH (:Sense {key: key, lexicon: $lexicon})-[example:HAS_EXAMPLE]->(sentence) WHERE example.corpus = $corpus
RETURN collect(DISTINCT sentence.number) AS numbers
