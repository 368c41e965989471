// Parameters: $rows ([form, pos]), $language
UNWIND $rows AS row
MERGE (:Lemma {form: row[0], pos: row[1], language: $language})
