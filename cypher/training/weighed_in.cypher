// In which of a corpus's sentences did these entries' examples decide how a word was read?
// Parameters: $entries ([form, pos]), $corpus, $lexicon, $language
UNWIND $entries AS entry
MATCH (:Lemma {form: entry[0], pos: entry[1], language: $language})-[link:WEIGHED_IN]->(sentence)
WHERE link.lexicon = $lexicon AND sentence.corpus = $corpus
RETURN collect(DISTINCT sentence.number) AS numbers
