// Links entries to the sentences where their examples decided how a word was read.
// Parameters: $rows ([sentence, form, pos]), $corpus, $lexicon, $language
UNWIND $rows AS row
MATCH (sentence:Sentence {corpus: $corpus, number: row[0]})
MATCH (lemma:Lemma {form: row[1], pos: row[2], language: $language})
CREATE (lemma)-[:WEIGHED_IN {lexicon: $lexicon}]->(sentence)
