// Undoes text/write_occurrences.
UNWIND $rows AS row
MATCH (:Sentence {corpus: $corpus, number: row[1]})<-[occurrence]-(sense)
WHERE type(occurrence) = $type AND sense.key = row[0] AND sense.lexicon = $lexicon
  AND occurrence.tokens = row[2].tokens AND coalesce(occurrence.annotationOrder, 0) = coalesce(row[2].annotationOrder, 0)
WITH DISTINCT occurrence
DELETE occurrence
