// Which other loads' examples and links, or users' relationships, touch these senses and synsets?
// Parameters: $owners (the loads that change), $lexicon, $senses (keys), $synsets (names),
// $passing (types that go with them)
CALL () {
  UNWIND $senses AS key MATCH (node:Sense {key: key, lexicon: $lexicon}) RETURN node
  UNION ALL UNWIND $synsets AS name MATCH (node:Synset {name: name, lexicon: $lexicon}) RETURN node
}
MATCH (node)-[link]-(other)
WHERE NOT type(link) IN $passing OR (type(link) = 'IN_SYNSET' AND other:Sense)
WITH node, link, other,
     CASE type(link) WHEN 'HAS_SEED', 'IN_SYNSET' THEN other.source WHEN 'HAS_EXAMPLE' THEN link.corpus
       ELSE link.source END AS owner
WHERE owner IS NULL OR NOT owner IN $owners
RETURN CASE
    WHEN owner IS NULL THEN 'your ' + type(link) + ' relationship'
    WHEN other:Sentence THEN owner + "'s example \"" + other.text + '"'
    WHEN other:Seed THEN owner + "'s " + other.kind + ' seed "' + other.text + '"'
    WHEN type(link) = 'IN_SYNSET' THEN owner + "'s sense " + other.key
    ELSE owner + "'s " + type(link) + ' link'
  END AS what, coalesce(node.key, node.name) AS at
ORDER BY other:Seed, at, what
