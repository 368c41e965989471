// Parameters: $rows ([type, from, to]), $lexicon, $name
UNWIND $rows AS row
MATCH (start:Synset {name: row[1], lexicon: $lexicon})
MATCH (end:Synset {name: row[2], lexicon: $lexicon})
CREATE (start)-[:$(row[0]) {source: $name}]->(end)
