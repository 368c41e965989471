// The sentence and the document of each of these occurrences.
// Parameters: $hits (element ids of HAS_EXAMPLE and TAGGED_IN relationships)
UNWIND $hits AS hit
MATCH (sense)-[occurrence]->(sentence) WHERE elementId(occurrence) = hit
MATCH (sentence)-[:IN_DOCUMENT]->(document)
WITH document,
     collect([hit, sense.key, occurrence.confidence, occurrence.spans, sentence.start, sentence.text]) AS lines
RETURN properties(document) AS document, lines
