// Gives all of a sentence's examples one place in the order of annotations.
// Parameters: $rows ([sentence, order]), $corpus
UNWIND $rows AS row
MATCH (:Sentence {corpus: $corpus, number: row[0]})<-[example:HAS_EXAMPLE]-() WHERE example.tokens IS NOT NULL
SET example.annotationOrder = row[1]
