// Deletes some words that nothing refers to any more.
MATCH (lemma:Lemma)
WHERE COUNT { (lemma)--() } = 0
WITH lemma LIMIT 20000
DELETE lemma
RETURN count(*) = 20000 AS more
