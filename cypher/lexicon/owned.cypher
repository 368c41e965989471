// Which senses and synsets did a load write?
// Parameters: $name
RETURN COLLECT { MATCH (sense:Sense {source: $name}) RETURN sense.key AS key ORDER BY key } AS senses,
       COLLECT { MATCH (synset:Synset {source: $name}) RETURN synset.name AS name ORDER BY name } AS synsets
