// Stores sentences in their documents, each with its packed parse.
// Parameters: $rows ([document, number, block, start, text, parse, words, the hash of its letters]), $corpus
UNWIND $rows AS row
MATCH (document:Document {corpus: $corpus, number: row[0]})
SET document.words = document.words + row[6]
CREATE (:Sentence {corpus: $corpus, number: row[1], block: row[2], start: row[3], text: row[4], parse: row[5],
                   lettersHash: row[7]})-[:IN_DOCUMENT]->(document)
