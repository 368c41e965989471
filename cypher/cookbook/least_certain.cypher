// Which of graphwsd's tags of a word are least certain, and so most worth checking?
// :param word => "bank"
MATCH (:Lemma {form: $word})-[:HAS_SENSE]->(sense)-[tag:TAGGED_IN]->(sentence)
RETURN tag.confidence AS confidence, sense.key AS sense, tag.corpus AS corpus, sentence.text AS sentence
ORDER BY confidence, corpus, sentence LIMIT 25
