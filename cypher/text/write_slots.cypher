// Creates the slots that are missing, and returns those.
// Parameters: $rows ([id, relation, name, anchor's form, anchor's pos, whether it holds SENSE's patterns]), $language
UNWIND $rows AS row
WITH row WHERE NOT EXISTS { (:Slot {id: row[0]}) }
MATCH (anchor:Lemma {form: row[3], pos: row[4], language: $language})
CREATE (:Slot {id: row[0], relation: row[1], name: row[2], pattern: row[5]})-[:OF]->(anchor)
RETURN collect({id: row[0]})
