// Where does a corpus end, leaving some sentences aside?
// Parameters: $corpus, $without (numbers)
MATCH (sentence:Sentence {corpus: $corpus}) WHERE sentence.number >= 0 AND NOT sentence.number IN $without
WITH sentence ORDER BY sentence.corpus DESC, sentence.number DESC LIMIT 1
MATCH (sentence)-[:IN_DOCUMENT]->(document)
RETURN sentence.number AS number, sentence.block AS block, document.number AS document
