// Which nouns keep the same company as this one, by its forty most typical slots?
// :param word => "beer"
MATCH (noun:Lemma {form: $word, pos: 'n'})-[own:FILLS]->(slot)
WITH noun, slot, max(own.logDice) AS strength ORDER BY strength DESC, slot.id LIMIT 40
MATCH (slot)<-[:FILLS]-(other:Lemma {pos: 'n'})
WHERE other <> noun
WITH DISTINCT other, slot ORDER BY slot.name
WITH other, collect(slot.name) AS slots
RETURN other.form AS noun, size(slots) AS shared, slots[..5] AS such_as
ORDER BY shared DESC, noun LIMIT 25
