// The entries that a lexicon's tagger weighed in some sentences.
// Parameters: $rows (numbers), $corpus, $lexicon, $most
UNWIND $rows AS number
MATCH (:Sentence {corpus: $corpus, number: number})<-[link:WEIGHED_IN]-() WHERE link.lexicon = $lexicon
RETURN link LIMIT $most
