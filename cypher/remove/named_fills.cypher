// Some of a corpus's collocations.
// Parameters: $rows ([slot, form, pos]), $corpus, $language, $most
UNWIND $rows AS row
MATCH (slot:Slot {id: row[0]})
MATCH (filler:Lemma {form: row[1], pos: row[2], language: $language})
MATCH (filler)-[fills:FILLS]->(slot) WHERE fills.corpus = $corpus
RETURN fills LIMIT $most
