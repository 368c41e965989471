// A corpus's collocations that are in one of some slots, or that have one of some fillers in its relation.
// Parameters: $corpus, $slots (ids), $fillers ('POS|RELATION|FORM')
MATCH (filler)-[fills:FILLS {corpus: $corpus}]->(slot)
WHERE slot.id IN $slots OR filler.pos + '|' + slot.relation + '|' + filler.form IN $fillers
RETURN slot.id AS slot, filler.form AS form, filler.pos AS pos, fills.count AS count, fills.documents AS documents
