// Undoes density/write.
UNWIND $rows AS row
MATCH (:Slot {id: row[0]})-[chosen:GENERALIZES_TO]->(synset)
WHERE chosen.corpus = $corpus AND synset.name = row[1] AND synset.lexicon = $lexicon
DELETE chosen
