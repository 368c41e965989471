// How often are these slots filled in a corpus, and how often is each of these fillers in its relation?
// Parameters: $corpus, $slots (ids), $fillers ('POS|RELATION|FORM')
MATCH (filler)-[fills:FILLS {corpus: $corpus}]->(slot)
WITH fills.count AS count, slot.id AS id, filler.pos + '|' + slot.relation + '|' + filler.form AS word
UNWIND [CASE WHEN id IN $slots THEN id END, CASE WHEN word IN $fillers THEN word END] AS wanted
WITH wanted, count WHERE wanted IS NOT NULL
RETURN wanted, sum(count) AS total
