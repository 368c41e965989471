// Sentences, with the occurrences in them.
// Parameters: $rows (numbers), $corpus, $most
UNWIND $rows AS number
MATCH (sentence:Sentence {corpus: $corpus, number: number})
WITH sentence LIMIT $most
RETURN sentence, [(sentence)-[link:IN_DOCUMENT|HAS_EXAMPLE|HAD_EXAMPLE|TAGGED_IN|WEIGHED_IN|NO_SENSE_IN]-() | link]
