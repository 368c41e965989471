// The nouns that fill each slot in a corpus.
// Parameters: $corpus
MATCH (filler:Lemma)-[fills:FILLS {corpus: $corpus}]->(slot:Slot) USING INDEX fills:FILLS(corpus)
WHERE filler.pos = 'n'
RETURN slot.id AS slot, collect(filler.form) AS nouns, collect(fills.count) AS counts
