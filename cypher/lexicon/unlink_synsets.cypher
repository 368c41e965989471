// Deletes a load's own links from its synsets.
// Parameters: $rows (names), $lexicon, $name
UNWIND $rows AS name
MATCH (:Synset {name: name, lexicon: $lexicon})-[link {source: $name}]->()
DELETE link
