// How often does each sense occur? Which slots does it fill there, and what fills its own?
// Parameters: $keys (['bank%1:17:01::']), $lexicon ('wordnet'), $corpora (['semcor']),
//   $chosen (null for all documents, or for each corpus a list that says by number which count)
UNWIND $keys AS key
MATCH (:Sense {key: key, lexicon: $lexicon})-[occurrence:HAS_EXAMPLE|TAGGED_IN]->(sentence)
WHERE occurrence.corpus IN $corpora AND ($chosen IS NULL
  OR EXISTS { (sentence)-[:IN_DOCUMENT]->(document) WHERE $chosen[document.corpus][document.number] })
WITH key, collect(occurrence) AS occurrences
RETURN key, size(occurrences) AS count,
       COLLECT { UNWIND occurrences AS one UNWIND one.slots AS slot RETURN slot } AS slots,
       COLLECT { UNWIND occurrences AS one UNWIND one.fillers AS filler RETURN filler } AS fillers
