// Undoes text/write_documents.
UNWIND $rows AS row
MATCH (document:Document {corpus: row.corpus, number: row.number})
DETACH DELETE document
