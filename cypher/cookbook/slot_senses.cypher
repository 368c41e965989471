// Which senses fill a verb's slot: what is it that people drink?
// :param verb => "drink"
// :param relation => "object"
MATCH (:Lemma {form: $verb, pos: 'v'})<-[:OF]-(:Slot {relation: $relation})<-[occurs:OCCURS_IN]-(sense)
WITH sense, sum(occurs.count) AS count
MATCH (sense)-[:IN_SYNSET]->(synset)
RETURN sense.key AS sense, count, synset.definition AS definition
ORDER BY count DESC, sense LIMIT 25
