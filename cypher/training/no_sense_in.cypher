// In which of a corpus's sentences does no sense fit one of these words?
// Parameters: $forms, $corpus, $lexicon
UNWIND $forms AS form
MATCH (:Lemma {form: form})-[link:NO_SENSE_IN]->(sentence) WHERE link.corpus = $corpus AND link.lexicon = $lexicon
RETURN collect(DISTINCT sentence.number) AS numbers
