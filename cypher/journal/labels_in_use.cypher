// Which of our labels do nodes, indexes or constraints have already?
// Parameters: $labels
CALL db.labels() YIELD label
WHERE label IN $labels
RETURN label ORDER BY label
