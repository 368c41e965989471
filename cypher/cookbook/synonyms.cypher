// What are a word's synonyms, sense by sense?
// :param word => "coach"
MATCH (lemma:Lemma {form: $word})-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(synset)
WITH lemma, sense, synset ORDER BY lemma.pos, sense.rank, sense.key
RETURN sense.key AS sense, [word IN synset.words WHERE toLower(word) <> lemma.form] AS synonyms,
       synset.definition AS definition
