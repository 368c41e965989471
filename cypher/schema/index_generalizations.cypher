// Finds the generalizations that were made from a corpus.
CREATE INDEX graphwsd_generalizations IF NOT EXISTS FOR ()-[n:GENERALIZES_TO]-() ON (n.corpus)
