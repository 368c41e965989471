// Creates the words that are missing, and returns those.
// Parameters: $rows ([form, pos], all different), $language
UNWIND $rows AS row
WITH row WHERE NOT EXISTS { (:Lemma {form: row[0], pos: row[1], language: $language}) }
CREATE (:Lemma {form: row[0], pos: row[1], language: $language})
RETURN collect({form: row[0], pos: row[1]})
