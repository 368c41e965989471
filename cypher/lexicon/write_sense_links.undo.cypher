// Undoes lexicon/write_sense_links.
UNWIND $rows AS row
MATCH (:Sense {key: row[1], lexicon: $lexicon})-[link]->(end)
WHERE type(link) = row[0] AND link.source = $name AND end.key = row[2]
WITH DISTINCT link
DELETE link
