// Takes senses out of a lexicon's structure, before a reload puts them back.
// Parameters: $rows (keys), $lexicon, $name
UNWIND $rows AS key
MATCH (sense:Sense {key: key, lexicon: $lexicon})-[link]-()
WHERE type(link) IN ['HAS_SENSE', 'IN_SYNSET'] OR link.source = $name
DELETE link
