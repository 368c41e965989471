// Every synset of a lexicon, with the id that it has in its file.
// Parameters: $lexicon
MATCH (synset:Synset) WHERE synset.lexicon = $lexicon
RETURN coalesce(synset.fileId, synset.offset, synset.name) AS id, synset.name AS name, synset.offset AS offset,
       synset.source AS source
ORDER BY name
