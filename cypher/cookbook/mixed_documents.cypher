// Which documents use one word in several senses, against "one sense per discourse"?
// :param word => "bank"
MATCH (lemma:Lemma {form: $word})-[:HAS_SENSE]->(sense)-[:HAS_EXAMPLE|TAGGED_IN]->()-[:IN_DOCUMENT]->(document)
WITH DISTINCT lemma, document, sense ORDER BY sense.key
WITH lemma, document, sense.lexicon AS lexicon, collect(sense.key) AS senses
WHERE size(senses) > 1
RETURN document.corpus AS corpus, document.name AS document, senses
ORDER BY size(senses) DESC, corpus, document LIMIT 25
