// These senses' synonyms, longest paths to a root, examples, commonest seeds, and words in other languages.
// Parameters: $keys (['light%2:30:00::']), $lexicon ('wordnet'), $seeds (how many to list)
UNWIND $keys AS key
MATCH (sense:Sense {key: key, lexicon: $lexicon})-[:IN_SYNSET]->(synset)
CALL (synset) {
  MATCH path = (synset)-[:HYPERNYM|INSTANCE_OF*0..]->(top)
  WHERE NOT top IN nodes(path)[..-1]
  WITH [above IN tail(nodes(path)) | above.name] AS names
  RETURN names ORDER BY size(names) DESC, names LIMIT 1
}
RETURN key AS sense, sense.rank AS rank, synset.offset AS offset, synset.supersense AS category,
       synset.words AS words, names AS path,
       CASE WHEN size(synset.examples) > 0 THEN synset.examples ELSE COLLECT {
         MATCH (sense)-[:HAS_EXAMPLE]->(sentence)
         RETURN sentence.text ORDER BY sentence.corpus, sentence.number LIMIT 2
       } END AS examples,
       COLLECT {
         MATCH (sense)-[:HAS_SEED]->(seed)
         WITH seed.kind AS kind, seed.relation AS relation, seed.text AS text, sum(seed.count) AS count
         RETURN {kind: kind, relation: relation, text: text, count: count}
         ORDER BY kind = 'frame', count DESC, relation, text LIMIT $seeds
       } AS seeds,
       COLLECT {
         MATCH (same:Synset {offset: synset.offset}) WHERE same.lexicon <> $lexicon AND size(same.words) > 0
         MATCH (own:Source {name: $lexicon}), (other:Source {name: same.lexicon}) WHERE other.language <> own.language
         RETURN {lexicon: same.lexicon, language: other.language, synset: same.name, words: same.words}
         ORDER BY other.language, same.lexicon, same.name
       } AS translations
