// Links entries to the sentences where they occur in a sense that the lexicon lacks, one relationship an occurrence.
// Parameters: $rows ([sentence, form, pos, properties]), $corpus, $lexicon, $language
UNWIND $rows AS row
MATCH (sentence:Sentence {corpus: $corpus, number: row[0]})
MATCH (lemma:Lemma {form: row[1], pos: row[2], language: $language})
CREATE (lemma)-[link:NO_SENSE_IN]->(sentence)
SET link = row[3], link.corpus = $corpus, link.lexicon = $lexicon
