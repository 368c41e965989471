// Undoes text/subtract_words.
UNWIND $rows AS row
MATCH (document:Document {corpus: $corpus, number: row[0]})
SET document.words = document.words + row[1]
