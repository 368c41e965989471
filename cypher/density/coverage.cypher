// Which synsets generalize these nouns, and through which senses? A synset generalizes itself.
// Parameters: $words (such as ['beer', 'wine']), $language, $lexicon
UNWIND $words AS word
MATCH (:Lemma {form: word, pos: 'n', language: $language})-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(own)
WHERE sense.lexicon = $lexicon
MATCH (own)-[links:HYPERNYM|INSTANCE_OF*0..]->(synset)
WHERE all(link IN links WHERE link.source IS NOT NULL)
WITH DISTINCT synset, word, sense
WITH synset, collect([word, sense.key]) AS senses
RETURN synset.name AS name, synset.offset AS offset, synset.area AS area, synset.branching AS branching, senses
