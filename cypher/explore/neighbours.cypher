// What is one step from these synsets: other synsets, their own words, and the words that their senses link to?
// Each kind of link lists its $most largest neighbours, and how many there are.
// Parameters: $synsets (['bank.n.01']), $lexicon ('wordnet'), $most (8)
UNWIND $synsets AS name
MATCH (synset:Synset {name: name, lexicon: $lexicon})
CALL (synset) {
  MATCH (synset)-[link]-(other:Synset)
  RETURN type(link) AS type, startNode(link) = synset AS outward, other
  UNION MATCH (synset)<-[:IN_SYNSET]-()<-[:HAS_SENSE]-(other)
  RETURN 'HAS_SENSE' AS type, false AS outward, other
  UNION MATCH (synset)<-[:IN_SYNSET]-()-[link]->(:Sense)<-[:HAS_SENSE]-(other)
  RETURN type(link) AS type, true AS outward, other
}
WITH name, type, outward, other ORDER BY coalesce(other.area, 0) DESC, other.name, other.form
WITH name, type, outward, collect(other {.name, .form, .pos, .definition}) AS others
RETURN name, type, outward, others[..$most] AS others, size(others) AS count
ORDER BY name, type, outward
