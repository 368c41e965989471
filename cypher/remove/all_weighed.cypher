// The entries that a lexicon's tagger weighed in any sentence, or found no sense of.
// Parameters: $lexicon, $most
MATCH ()-[link:WEIGHED_IN|NO_SENSE_IN]->() WHERE link.lexicon = $lexicon
RETURN link LIMIT $most
