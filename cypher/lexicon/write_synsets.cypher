// Creates synsets, or updates them in place.
// Parameters: $rows (maps of properties), $lexicon
UNWIND $rows AS row
MERGE (synset:Synset {name: row.name, lexicon: $lexicon})
SET synset += row
