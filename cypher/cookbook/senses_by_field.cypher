// How do a word's senses divide by genre, year or any other field of the documents?
// :param word => "bank"
// :param field => "genre"
MATCH (:Lemma {form: $word})-[:HAS_SENSE]->(sense)-[:HAS_EXAMPLE|TAGGED_IN]->()-[:IN_DOCUMENT]->(document)
WITH sense, document[$field] AS value, count(*) AS count
WHERE value IS NOT NULL
MATCH (sense)-[:IN_SYNSET]->(synset)
RETURN value, sense.key AS sense, count, synset.definition AS definition
ORDER BY value, count DESC, sense
