// Deletes some of the generalizations that were made from a corpus.
// Parameters: $corpus, $lexicon (null for all)
MATCH ()-[chosen:GENERALIZES_TO {corpus: $corpus}]->(synset)
WHERE $lexicon IS NULL OR synset.lexicon = $lexicon
WITH chosen LIMIT 20000
DELETE chosen
RETURN count(*) = 20000 AS more
