// What is each sense of a word called in the other loaded languages?
// :param word => "bank"
// :param language => "en"
MATCH (lemma:Lemma {form: $word, language: $language})-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(synset)
MATCH (same:Synset {offset: synset.offset}) WHERE size(same.words) > 0
MATCH (other:Source {name: same.lexicon}) WHERE split(other.language, '-')[0] <> $language
WITH lemma, sense, synset, same, other ORDER BY lemma.pos, sense.rank, sense.key, other.language, same.name
RETURN sense.key AS sense, other.language AS language, same.words AS words, synset.definition AS definition
