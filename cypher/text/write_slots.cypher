// Parameters: $rows ([id, relation, name, anchor's form, anchor's pos, whether it holds SENSE's patterns]), $language
UNWIND $rows AS row
MATCH (anchor:Lemma {form: row[3], pos: row[4], language: $language})
MERGE (slot:Slot {id: row[0]})
ON CREATE SET slot.relation = row[1], slot.name = row[2], slot.pattern = row[5]
MERGE (slot)-[:OF]->(anchor)
