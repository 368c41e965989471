// The element id that each of these nodes has now.
// Parameters: $keys (from journal/identify: a label, a key, and the id that the node had then)
UNWIND $keys AS key
CALL (key) {
  WITH key WHERE key[0] = 'Lemma' MATCH (node:Lemma {form: key[1], pos: key[2], language: key[3]}) RETURN node
  UNION ALL WITH key WHERE key[0] = 'Slot' MATCH (node:Slot {id: key[1]}) RETURN node
  UNION ALL WITH key WHERE key[0] = 'Sense' MATCH (node:Sense {key: key[1], lexicon: key[2]}) RETURN node
  UNION ALL WITH key WHERE key[0] = 'Synset' MATCH (node:Synset {name: key[1], lexicon: key[2]}) RETURN node
  UNION ALL WITH key WHERE key[0] = 'Sentence' MATCH (node:Sentence {corpus: key[1], number: key[2]}) RETURN node
  UNION ALL WITH key WHERE key[0] = 'Document' MATCH (node:Document {corpus: key[1], number: key[2]}) RETURN node
  UNION ALL WITH key WHERE key[0] = 'Source' MATCH (node:Source {name: key[1]}) RETURN node
}
RETURN key[-1] AS then, elementId(node) AS now
