// Links senses to the sentences where they occur, one relationship an occurrence.
// Parameters: $rows ([key, sentence, properties]), $type (HAS_EXAMPLE, HAD_EXAMPLE or TAGGED_IN), $corpus, $lexicon
UNWIND $rows AS row
MATCH (sense:Sense {key: row[0], lexicon: $lexicon})
MATCH (sentence:Sentence {corpus: $corpus, number: row[1]})
CREATE (sense)-[occurrence:$($type)]->(sentence)
SET occurrence = row[2]
