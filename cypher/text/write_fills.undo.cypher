// Undoes text/write_fills.
UNWIND $rows AS row
MATCH (slot:Slot {id: row[0]})
MATCH (filler:Lemma {form: row[1], pos: row[2], language: $language})
MATCH (filler)-[fills:FILLS]->(slot) WHERE fills.corpus = $corpus
DELETE fills
