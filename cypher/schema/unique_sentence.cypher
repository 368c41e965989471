// A corpus's sentences are numbered in order.
CREATE CONSTRAINT graphwsd_sentence IF NOT EXISTS FOR (n:Sentence) REQUIRE (n.corpus, n.number) IS UNIQUE
