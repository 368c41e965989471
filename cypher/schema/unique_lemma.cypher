// All sources share one node for a word.
CREATE CONSTRAINT graphwsd_lemma IF NOT EXISTS FOR (n:Lemma) REQUIRE (n.form, n.pos, n.language) IS UNIQUE
