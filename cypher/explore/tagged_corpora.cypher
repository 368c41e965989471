// Which corpora has training tagged with a lexicon's senses?
// Parameters: $lexicon ('wordnet')
MATCH (trained:Trained {part: 'tags', lexicon: $lexicon})
RETURN trained.corpus AS corpus
