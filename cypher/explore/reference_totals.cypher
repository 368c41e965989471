// How often does each sense of these words occur in these corpora?
// Parameters: $words ([['bank', 'n']]), $corpora (['semcor']), $lexicon ('wordnet'), $language ('en')
UNWIND $words AS word
MATCH (lemma:Lemma {form: word[0], pos: word[1], language: $language})-[:HAS_SENSE]->(sense)
WHERE sense.lexicon = $lexicon
MATCH (sense)-[found:FOUND_IN]->(source)
WHERE source.name IN $corpora AND found.count > 0
WITH lemma, sense, sum(found.count) AS count
RETURN lemma.form AS lemma, lemma.pos AS pos, collect([sense.key, count]) AS senses
