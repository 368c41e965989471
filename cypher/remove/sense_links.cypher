// The links of some senses that a load wrote, and those of some types.
// Parameters: $rows (keys), $lexicon, $name, $types, $most
UNWIND $rows AS key
MATCH (:Sense {key: key, lexicon: $lexicon})-[link]-()
WHERE type(link) IN $types OR link.source = $name
WITH link LIMIT $most
WITH collect(link) AS found
UNWIND range(0, size(found) - 1, 100) AS at
RETURN found[at..at + 100]
