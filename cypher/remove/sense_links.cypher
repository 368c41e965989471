// The links of some senses that a load wrote, and those of some types.
// Parameters: $rows (keys), $lexicon, $name, $types, $most
UNWIND $rows AS key
MATCH (:Sense {key: key, lexicon: $lexicon})-[link]-()
WHERE type(link) IN $types OR link.source = $name
RETURN link LIMIT $most
