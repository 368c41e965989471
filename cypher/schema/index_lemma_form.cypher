// Finds a word whatever its part of speech.
CREATE INDEX graphwsd_lemma_form IF NOT EXISTS FOR (n:Lemma) ON (n.form)
