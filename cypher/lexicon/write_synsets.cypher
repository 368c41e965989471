// Creates synsets, or updates them in place and returns what they held.
// Parameters: $rows (maps of properties), $lexicon
UNWIND $rows AS row
MERGE (synset:Synset {name: row.name, lexicon: $lexicon})
WITH synset, row, CASE WHEN synset.source IS NOT NULL
  THEN synset {.name, .offset, .ili, .fileId, .pos, .words, .definition, .borrowed, .supersense, .examples, .source}
  END AS before
SET synset += row
RETURN collect(before)
