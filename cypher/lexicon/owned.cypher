// Which senses and synsets did a load write?
// Parameters: $name
MATCH (sense:Sense {source: $name})-[:IN_SYNSET]->(synset)
RETURN sense.key AS key, synset.name AS synset
