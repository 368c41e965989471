// Every sense that other loads gave a lexicon, with the ids that it and its entry have in their file.
// Parameters: $lexicon, $name
MATCH (sense:Sense) WHERE sense.lexicon = $lexicon AND sense.source <> $name
MATCH (lemma)-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(synset)
RETURN sense.key AS key, lemma.form AS lemma, lemma.pos AS pos, synset.name AS synset, sense.written AS written,
       coalesce(sense.fileId, sense.key) AS id, coalesce(sense.entryId, '') AS entry
ORDER BY key
