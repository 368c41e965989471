// Which of a lexicon's words begin like a word, or are among some guesses at it?
// Parameters: $opening ('coa'), $guesses (['coach', 'couch']), $lexicon ('wordnet')
CALL () {
  MATCH (lemma:Lemma) WHERE lemma.form STARTS WITH $opening RETURN lemma
  UNION MATCH (lemma:Lemma) WHERE lemma.form IN $guesses RETURN lemma
}
MATCH (lemma)-[:HAS_SENSE]->(sense)
WHERE sense.lexicon = $lexicon
RETURN lemma.form AS form, sum(sense.count) AS count
