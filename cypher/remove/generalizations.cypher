// The generalizations that were made from a corpus.
// Parameters: $corpus, $lexicon (null for all), $most
MATCH ()-[chosen:GENERALIZES_TO {corpus: $corpus}]->(synset)
WHERE $lexicon IS NULL OR synset.lexicon = $lexicon
WITH chosen LIMIT $most
WITH collect(chosen) AS found
UNWIND range(0, size(found) - 1, 100) AS at
RETURN found[at..at + 100]
