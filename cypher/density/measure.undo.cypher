// Undoes density/measure.
CALL () {
  UNWIND $rows AS name
  MATCH (synset:Synset {name: name, lexicon: $lexicon})
  REMOVE synset.area, synset.branching
}
UNWIND $returned AS before
MATCH (synset:Synset {name: before.name, lexicon: $lexicon})
SET synset += before
