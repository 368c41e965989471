// Undoes text/write_lemmas.
UNWIND $returned AS made
MATCH (lemma:Lemma {form: made.form, pos: made.pos, language: $language})
DETACH DELETE lemma
