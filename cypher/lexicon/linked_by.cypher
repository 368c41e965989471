// From which senses and synsets of other loads did an extension write links?
// Parameters: $name, $lexicon
RETURN COLLECT {
         MATCH (sense:Sense) WHERE sense.lexicon = $lexicon AND sense.source <> $name
           AND EXISTS { (sense)-[{source: $name}]->(:Sense) }
         RETURN sense.key AS key ORDER BY key
       } AS senses,
       COLLECT {
         MATCH (synset:Synset) WHERE synset.lexicon = $lexicon AND synset.source <> $name
           AND EXISTS { (synset)-[{source: $name}]->(:Synset) }
         RETURN synset.name AS name ORDER BY name
       } AS synsets
