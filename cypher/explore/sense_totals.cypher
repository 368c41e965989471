// How often does each sense occur in these corpora, for the words that occur at least $least times?
// Parameters: $corpora (['semcor']), $least (5), $lexicon ('wordnet'),
//   $chosen (null for all documents, or for each corpus a list that says by number which count)
CALL () {
  UNWIND CASE WHEN $chosen IS NULL THEN $corpora END AS corpus
  MATCH (sense)-[found:FOUND_IN]->(:Source {name: corpus})
  WHERE found.count > 0
  RETURN sense, found.count AS count
  UNION ALL
  UNWIND keys($chosen) AS corpus
  MATCH (document:Document {corpus: corpus}) WHERE document.number >= 0 AND $chosen[corpus][document.number]
  MATCH (sense)-[:HAS_EXAMPLE|TAGGED_IN]->()-[:IN_DOCUMENT]->(document)
  RETURN sense, count(*) AS count
}
WITH sense, sum(count) AS count WHERE sense.lexicon = $lexicon
MATCH (lemma)-[:HAS_SENSE]->(sense)
WITH lemma, sum(count) AS total, collect([sense.key, count]) AS senses WHERE total >= $least
RETURN lemma.form AS lemma, lemma.pos AS pos, senses
