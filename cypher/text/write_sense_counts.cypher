// How often each sense occurs in a corpus, and in each slot there.
// Parameters: $rows ([key, count, expected, [[slot, count], ...]]), $corpus, $lexicon
MATCH (source:Source {name: $corpus})
UNWIND $rows AS row
MATCH (sense:Sense {key: row[0], lexicon: $lexicon})
CREATE (sense)-[:FOUND_IN {count: row[1], expected: row[2]}]->(source)
WITH sense, row
UNWIND row[3] AS counted
MATCH (slot:Slot {id: counted[0]})
CREATE (sense)-[:OCCURS_IN {corpus: $corpus, count: counted[1]}]->(slot)
