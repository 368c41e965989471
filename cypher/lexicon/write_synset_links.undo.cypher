// Undoes lexicon/write_synset_links.
UNWIND $rows AS row
MATCH (:Synset {name: row[1], lexicon: $lexicon})-[link]->(end)
WHERE type(link) = row[0] AND link.source = $name AND end.name = row[2]
WITH DISTINCT link
DELETE link
