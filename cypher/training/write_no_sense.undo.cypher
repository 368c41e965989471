// Undoes training/write_no_sense.
UNWIND $rows AS row
MATCH (:Sentence {corpus: $corpus, number: row[0]})<-[link:NO_SENSE_IN]-()
WHERE link.lexicon = $lexicon AND link.tokens = row[3].tokens
DELETE link
