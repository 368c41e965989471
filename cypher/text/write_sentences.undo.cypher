// Undoes text/write_sentences.
UNWIND $rows AS row
MATCH (sentence:Sentence {corpus: $corpus, number: row[1]})-[:IN_DOCUMENT]->(document)
SET document.words = document.words - row[6]
DETACH DELETE sentence
