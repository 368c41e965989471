// To which classes do a verb's slots generalize? `covers` lists the nouns behind each.
// Parameters: $verb ('drink'), $lexicon ('wordnet'), $language ('en'), $corpora (['default'])
MATCH (:Lemma {form: $verb, pos: 'v', language: $language})<-[:OF]-(slot)-[chosen:GENERALIZES_TO]->(synset)
WHERE chosen.corpus IN $corpora AND synset.lexicon = $lexicon
RETURN slot.relation AS relation, synset.name AS synset, chosen.corpus AS corpus, chosen.density AS density,
       chosen.covers AS covers
ORDER BY density DESC, relation, synset, corpus
