// The area and the mean branching (mu) of each synset's subtree. The hierarchy is no tree, so a synset
// that is reached twice counts once. Mu is the mean number of children of inner nodes, and 1 for a leaf.
// It returns the measures that it replaces.
// Parameters: $rows (synset names), $lexicon
UNWIND $rows AS name
MATCH (root:Synset {name: name, lexicon: $lexicon})
CALL (root) {
  MATCH (root)<-[links:HYPERNYM|INSTANCE_OF*0..]-(below)
  WHERE all(link IN links WHERE link.source IS NOT NULL)
  WITH DISTINCT below
  WITH COUNT { (below)<-[link:HYPERNYM|INSTANCE_OF]-() WHERE link.source IS NOT NULL } AS children
  RETURN count(*) AS area, sum(children) AS edges, sum(sign(children)) AS inner
}
WITH root, area, edges, inner, CASE WHEN root.area IS NOT NULL THEN root {.name, .area, .branching} END AS before
SET root.area = area, root.branching = CASE inner WHEN 0 THEN 1.0 ELSE toFloat(edges) / inner END
RETURN collect(before)
