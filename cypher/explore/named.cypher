// Which senses does a sense key, a synset's name or an offset stand for?
// Parameters: $name ('bank.n.01'), $offsets (['09213565-n']), $lexicon ('wordnet')
CALL () {
  MATCH (sense:Sense {key: $name, lexicon: $lexicon}) RETURN sense
  UNION MATCH (sense)-[:IN_SYNSET]->(:Synset {name: $name, lexicon: $lexicon}) RETURN sense
  UNION MATCH (sense)-[:IN_SYNSET]->(synset:Synset)
  WHERE synset.offset IN $offsets AND synset.lexicon = $lexicon RETURN sense
}
RETURN sense.key AS key ORDER BY key
