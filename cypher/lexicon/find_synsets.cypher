// Which synsets do these names, offsets or sense keys stand for?
// Parameters: $names, $lexicon
UNWIND $names AS given
CALL (given) {
  MATCH (synset:Synset {name: given, lexicon: $lexicon}) RETURN synset
  UNION MATCH (synset:Synset {offset: given}) WHERE synset.lexicon = $lexicon RETURN synset
  UNION MATCH (:Sense {key: given, lexicon: $lexicon})-[:IN_SYNSET]->(synset) RETURN synset
}
RETURN given, synset.name AS name, synset.pos AS pos, synset.supersense AS supersense, synset.source AS source
