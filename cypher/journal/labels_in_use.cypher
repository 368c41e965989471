// Which of our labels do nodes have already? The procedure also lists labels that only an index has.
// Parameters: $labels
CALL db.labels() YIELD label
WITH label WHERE label IN $labels
WITH label WHERE EXISTS { MATCH (node) WHERE label IN labels(node) }
RETURN label ORDER BY label
