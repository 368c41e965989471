// A corpus's documents are numbered in order.
CREATE CONSTRAINT graphwsd_document IF NOT EXISTS FOR (n:Document) REQUIRE (n.corpus, n.number) IS UNIQUE
