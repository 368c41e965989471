// Stores what the greedy cover chose for each slot.
// Parameters: $rows ([slot, synset, density, nouns]), $corpus, $lexicon
UNWIND $rows AS row
MATCH (slot:Slot {id: row[0]})
MATCH (synset:Synset {name: row[1], lexicon: $lexicon})
CREATE (slot)-[:GENERALIZES_TO {corpus: $corpus, density: row[2], covers: row[3]}]->(synset)
