// Finds a sense whatever its lexicon.
CREATE INDEX graphwsd_sense_key IF NOT EXISTS FOR (n:Sense) ON (n.key)
