// The occurrences of these senses, in the order of the corpora and of their text. With $beside, only those with
// a collocate that has one of these ids, as in the occurrence's `slots` and `fillers`.
// Parameters: $keys (['bank%1:17:01::']), $beside (null), $lexicon ('wordnet'), $corpora (['semcor']),
//   $chosen (null for all documents, or for each corpus a list that says by number which count)
UNWIND $keys AS key
MATCH (:Sense {key: key, lexicon: $lexicon})-[occurrence:HAS_EXAMPLE|TAGGED_IN]->(sentence)
WHERE occurrence.corpus IN $corpora AND ($chosen IS NULL
  OR EXISTS { (sentence)-[:IN_DOCUMENT]->(document) WHERE $chosen[document.corpus][document.number] })
WITH key, occurrence, sentence
WHERE $beside IS NULL OR any(id IN occurrence.slots + occurrence.fillers WHERE id IN $beside)
WITH occurrence
ORDER BY [at IN range(0, size($corpora)) WHERE $corpora[at] = occurrence.corpus][0], sentence.number,
         occurrence.spans[0], key
RETURN collect(elementId(occurrence)) AS hits
