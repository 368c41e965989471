// A synset is unique by name and lexicon.
CREATE CONSTRAINT graphwsd_synset IF NOT EXISTS FOR (n:Synset) REQUIRE (n.name, n.lexicon) IS UNIQUE
