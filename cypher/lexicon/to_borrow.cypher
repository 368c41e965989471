// What can other wordnets borrow from these synsets of a load?
// Parameters: $offsets (['08420278-n']), $name ('wordnet')
UNWIND $offsets AS offset
MATCH (synset:Synset {offset: offset}) WHERE synset.source = $name
RETURN offset, synset.definition AS definition, coalesce(synset.supersense, '') AS supersense,
       [(synset)-[link]->(other:Synset) WHERE link.source = $name AND other.offset IS NOT NULL
        | [type(link), other.offset]] AS links,
       [(synset)<-[:IN_SYNSET]-(sense) WHERE sense.source = $name | [sense.key, sense.rank, sense.count]] AS senses
