// Every synset of a lexicon, with the synsets that it or its senses are linked to.
// Parameters: $lexicon
MATCH (synset:Synset)
WHERE synset.lexicon = $lexicon
RETURN synset.name AS name, synset.offset AS offset, synset.ili AS ili, synset.words AS words,
       synset.definition AS definition,
       synset.supersense AS supersense, synset.area AS area, synset.branching AS branching, synset.source AS source,
       [(synset)-[link:HYPERNYM|INSTANCE_OF]->(above) WHERE link.source IS NOT NULL | above.name] AS hypernyms,
       EXISTS { (synset)-[link:INSTANCE_OF]->() WHERE link.source IS NOT NULL } AS instance,
       [(synset)-[link]->(other) WHERE link.source IS NOT NULL | other.name]
         + [(synset)<-[:IN_SYNSET]-()-[link]->()-[:IN_SYNSET]->(other) WHERE link.source IS NOT NULL | other.name] AS links
