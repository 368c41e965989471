// Which relationships that graphwsd did not write touch a load's text or seeds?
// Parameters: $name, $labels (the kinds of node that would go)
CALL () {
  MATCH (node:Sentence {corpus: $name}) WHERE 'Sentence' IN $labels AND node.number >= 0 RETURN node
  UNION ALL MATCH (node:Document {corpus: $name}) WHERE 'Document' IN $labels AND node.number >= 0 RETURN node
  UNION ALL MATCH (node:Seed {source: $name}) WHERE 'Seed' IN $labels RETURN node
  UNION ALL MATCH (node:Source {name: $name}) WHERE 'Source' IN $labels RETURN node
}
MATCH (node)-[link]-()
WHERE NOT (type(link) IN ['IN_DOCUMENT', 'HAS_SEED', 'WITH', 'FOUND_IN', 'WEIGHED_IN', 'NO_SENSE_IN']
  OR (type(link) IN ['HAS_EXAMPLE', 'HAD_EXAMPLE', 'TAGGED_IN'] AND link.tokens IS NOT NULL))
RETURN 'your ' + type(link) + ' relationship' AS what,
       labels(node)[0] + ' ' + coalesce(node.text, node.name, node.kind) AS at
