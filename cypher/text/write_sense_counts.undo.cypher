// Undoes text/write_sense_counts.
UNWIND $rows AS row
MATCH (:Sense {key: row[0], lexicon: $lexicon})-[link:FOUND_IN|OCCURS_IN]->(other)
WHERE CASE type(link) WHEN 'FOUND_IN' THEN other.name ELSE link.corpus END = $corpus
DELETE link
