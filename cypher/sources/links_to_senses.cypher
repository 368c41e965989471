// Which other loads' examples and links, or users' relationships, touch these senses and synsets?
// Parameters: $name, $lexicon, $senses (keys), $synsets (names), $passing (types that go with them)
CALL () {
  UNWIND $senses AS key MATCH (node:Sense {key: key, lexicon: $lexicon}) RETURN node
  UNION ALL UNWIND $synsets AS name MATCH (node:Synset {name: name, lexicon: $lexicon}) RETURN node
}
MATCH (node)-[link]-(other)
WHERE NOT type(link) IN $passing
WITH node, link, other,
     CASE type(link) WHEN 'HAS_SEED' THEN other.source WHEN 'HAS_EXAMPLE' THEN link.corpus ELSE link.source END AS owner
WHERE owner IS NULL OR owner <> $name
RETURN CASE
    WHEN owner IS NULL THEN 'your ' + type(link) + ' relationship'
    WHEN other:Sentence THEN owner + "'s example \"" + other.text + '"'
    WHEN other:Seed THEN owner + "'s " + other.kind + ' seed "' + other.text + '"'
    ELSE owner + "'s " + type(link) + ' link'
  END AS what, coalesce(node.key, node.name) AS at
ORDER BY other:Seed, at, what
