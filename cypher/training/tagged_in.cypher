// Which of a corpus's sentences have a tag of one of these senses?
// Parameters: $keys, $corpus, $lexicon
UNWIND $keys AS key
MATCH (:Sense {key: key, lexicon: $lexicon})-[tag:TAGGED_IN]->(sentence) WHERE tag.corpus = $corpus
RETURN collect(DISTINCT sentence.number) AS numbers
