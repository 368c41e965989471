// Finds a sentence in any corpus, however it is spaced or punctuated there.
CREATE INDEX graphwsd_sentence_letters IF NOT EXISTS FOR (n:Sentence) ON (n.lettersHash)
