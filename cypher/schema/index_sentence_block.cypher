// Finds the sentences that are each other's context.
CREATE INDEX graphwsd_sentence_block IF NOT EXISTS FOR (n:Sentence) ON (n.corpus, n.block)
