// How often is each collocate in its relation with any word at all? logDice divides by this.
// Parameters: $slots (ids: ['en|v|object|drink']), $fillers ([['beer', 'n', ['object']]]), $language ('en'),
//   $corpora (['semcor']),
//   $chosen (null for all documents, or for each corpus a list that says by number which count)
CALL () {
  UNWIND $slots AS id
  MATCH (:Slot {id: id})<-[fills:FILLS]-()
  RETURN id, fills
  UNION ALL
  UNWIND $fillers AS filler
  MATCH (:Lemma {form: filler[0], pos: filler[1], language: $language})-[fills:FILLS]->(slot)
  WITH filler, fills, slot.relation AS relation WHERE relation IN filler[2]
  RETURN filler[1] + '|' + relation + '|' + filler[0] AS id, fills
}
WITH id, fills WHERE fills.corpus IN $corpora
WITH id, sum(CASE WHEN $chosen IS NULL THEN size(fills.documents)
                  ELSE size([number IN fills.documents WHERE $chosen[fills.corpus][number]]) END) AS total
RETURN collect([id, total]) AS totals
