// The uses in some sentences that no sense of a lexicon fits.
// Parameters: $rows (numbers), $forms (of the words, or null for all), $corpus, $lexicon, $most
UNWIND $rows AS number
MATCH (:Sentence {corpus: $corpus, number: number})<-[link:NO_SENSE_IN]-(lemma)
WHERE link.lexicon = $lexicon AND ($forms IS NULL OR lemma.form IN $forms)
RETURN link LIMIT $most
