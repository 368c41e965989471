// The generalizations that were made from a corpus.
// Parameters: $corpus, $lexicon (null for all), $most
MATCH ()-[chosen:GENERALIZES_TO {corpus: $corpus}]->(synset)
WHERE $lexicon IS NULL OR synset.lexicon = $lexicon
RETURN chosen LIMIT $most
