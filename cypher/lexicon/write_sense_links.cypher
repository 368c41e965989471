// Parameters: $rows ([type, from, to]), $lexicon, $name
UNWIND $rows AS row
MATCH (start:Sense {key: row[1], lexicon: $lexicon})
MATCH (end:Sense {key: row[2], lexicon: $lexicon})
CREATE (start)-[:$(row[0]) {source: $name}]->(end)
