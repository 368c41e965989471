// Undoes training/write_weighed.
UNWIND $rows AS row
MATCH (:Sentence {corpus: $corpus, number: row[0]})<-[link:WEIGHED_IN]-(lemma)
WHERE link.lexicon = $lexicon AND lemma.form = row[1] AND lemma.pos = row[2]
DELETE link
