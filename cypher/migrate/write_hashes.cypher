// Parameters: $rows ([sentence, the hash of its letters]), $corpus
UNWIND $rows AS row
MATCH (sentence:Sentence {corpus: $corpus, number: row[0]})
SET sentence.lettersHash = row[1]
