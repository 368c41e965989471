// The entries that a lexicon's tagger weighed in any sentence.
// Parameters: $lexicon, $most
MATCH ()-[link:WEIGHED_IN]->() WHERE link.lexicon = $lexicon
RETURN link LIMIT $most
