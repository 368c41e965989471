// Finds a synset by WordNet's offset.
CREATE INDEX graphwsd_synset_offset IF NOT EXISTS FOR (n:Synset) ON (n.offset)
