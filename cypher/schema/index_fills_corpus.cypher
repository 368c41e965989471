// Finds a corpus's collocations.
CREATE INDEX graphwsd_fills_corpus IF NOT EXISTS FOR ()-[n:FILLS]-() ON (n.corpus)
