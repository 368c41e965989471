// The label and key of each of these nodes, by which journal/locate finds it in any later transaction.
// Parameters: $ids (element ids)
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
RETURN collect(CASE
  WHEN node:Lemma THEN ['Lemma', node.form, node.pos, node.language]
  WHEN node:Slot THEN ['Slot', node.id]
  WHEN node:Sense THEN ['Sense', node.key, node.lexicon]
  WHEN node:Synset THEN ['Synset', node.name, node.lexicon]
  WHEN node:Sentence THEN ['Sentence', node.corpus, node.number]
  WHEN node:Document THEN ['Document', node.corpus, node.number]
  WHEN node:Source THEN ['Source', node.name]
  ELSE [null]
END + id) AS keys
