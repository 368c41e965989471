// The links of some synsets that a load wrote, and those of some types.
// Parameters: $rows (names), $lexicon, $name, $types, $most
UNWIND $rows AS name
MATCH (:Synset {name: name, lexicon: $lexicon})-[link]-()
WHERE type(link) IN $types OR link.source = $name
RETURN link LIMIT $most
