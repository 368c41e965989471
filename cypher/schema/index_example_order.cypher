// Finds a load's latest examples.
CREATE INDEX graphwsd_example_order IF NOT EXISTS FOR ()-[n:HAS_EXAMPLE]-() ON (n.corpus, n.annotationOrder)
