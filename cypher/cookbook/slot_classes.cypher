// To which classes did conceptual density generalize a verb's slots?
// :param verb => "drink"
MATCH (:Lemma {form: $verb, pos: 'v'})<-[:OF]-(slot)-[chosen:GENERALIZES_TO]->(class)
RETURN slot.name AS slot, class.name AS class, chosen.corpus AS corpus, chosen.density AS density,
       chosen.covers AS covers
ORDER BY size(covers) DESC, density DESC, slot, class, corpus LIMIT 25
