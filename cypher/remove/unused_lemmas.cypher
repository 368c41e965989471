// The words that nothing refers to any more.
// Parameters: $rows (forms to look among, or null for all), $most
CALL () {
  WITH $rows AS forms WHERE forms IS NULL MATCH (lemma:Lemma) RETURN lemma
  UNION ALL UNWIND $rows AS form MATCH (lemma:Lemma {form: form}) RETURN lemma
}
WITH lemma WHERE COUNT { (lemma)--() } = 0
RETURN lemma LIMIT $most
