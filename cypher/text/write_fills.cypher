// Parameters: $rows ([slot, form, pos, count, logDice, the document of each occurrence]), $corpus, $language
UNWIND $rows AS row
MATCH (slot:Slot {id: row[0]})
MATCH (filler:Lemma {form: row[1], pos: row[2], language: $language})
CREATE (filler)-[:FILLS {corpus: $corpus, count: row[3], logDice: row[4], documents: row[5]}]->(slot)
