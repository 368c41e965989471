// A sense is unique by key and lexicon.
CREATE CONSTRAINT graphwsd_sense IF NOT EXISTS FOR (n:Sense) REQUIRE (n.key, n.lexicon) IS UNIQUE
