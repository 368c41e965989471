// Finds a synset whatever its lexicon.
CREATE INDEX graphwsd_synset_name IF NOT EXISTS FOR (n:Synset) ON (n.name)
