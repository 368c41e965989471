// Which senses does analogy give a verb beside a noun? SENSE's proportion t1 : t2 = t3 : t4 is
//   (pivot, seed's noun) : (pivot, noun) = (verb in a known sense, seed's noun) : (verb, noun).
// t1 and t2 share a slot, whose relation may differ from the input's (the asymmetric case). A proportion
// weighs 1 / (H(pivot) * H(seed's noun)), where H(w) = log2(1 + the distinct patterns that hold w), and
// counts once however many corpora attest it. It is strict if t1 and t2 are seeds of one sense of the pivot.
// Parameters: $verb ('light'), $noun ('pipe'), $relation ('object'), $lexicon ('wordnet'), $language ('en'),
//   $corpora (the tank: ['wordnet', 'semcor']), $top (proportions to list for each sense)
MATCH (noun:Lemma {form: $noun, pos: 'n', language: $language})
MATCH (:Lemma {form: $verb, pos: 'v', language: $language})-[:HAS_SENSE]->(sense)-[:HAS_SEED]->(t3)-[:WITH]->(other)
WHERE sense.lexicon = $lexicon AND t3.relation = $relation AND other <> noun
WITH noun, other, collect(DISTINCT sense) AS senses
CALL (other) {
  MATCH (other)-[t1:FILLS]->(slot)
  WHERE t1.corpus IN $corpora AND slot.pattern
  RETURN collect(DISTINCT slot) AS slots
}
UNWIND slots AS slot
WITH noun, slot, collect({other: other, senses: senses, entropy: log(1 + size(slots)) / log(2)}) AS transfers
WHERE EXISTS { (noun)-[t2:FILLS]->(slot) WHERE t2.corpus IN $corpora }
MATCH (slot)-[:OF]->(pivot)
WHERE pivot.form <> $verb
WITH noun, pivot, collect([slot.relation, transfers]) AS shared
CALL (pivot) {
  MATCH (pivot)<-[:OF]-(slot {pattern: true})<-[fills:FILLS]-(filler)
  WHERE fills.corpus IN $corpora AND filler.pos = 'n'
  WITH DISTINCT slot, filler
  RETURN log(1 + count(*)) / log(2) AS entropy
}
UNWIND shared AS inSlot
UNWIND inSlot[1] AS transfer
UNWIND transfer.senses AS sense
WITH noun, sense, pivot, inSlot[0] AS relation, transfer.other AS other, 1 / (entropy * transfer.entropy) AS weight
WITH noun, sense, sum(weight) AS total, count(*) AS proportions, collect([weight, pivot, relation, other]) AS found
CALL (noun, found) {
  UNWIND found AS one
  WITH one[0] AS weight, one[1] AS pivot, one[2] AS relation, one[3] AS other
  ORDER BY weight DESC, pivot.form, relation, other.form LIMIT $top
  RETURN collect({weight: weight, pivot: pivot.form, relation: relation, noun: other.form, strict: EXISTS {
    MATCH (pivot)-[:HAS_SENSE]->(known {lexicon: $lexicon})-[:HAS_SEED]->({relation: relation})-[:WITH]->(other)
    WHERE EXISTS { (known)-[:HAS_SEED]->({relation: relation})-[:WITH]->(noun) }
  }}) AS heaviest
}
MATCH (sense)-[:IN_SYNSET]->(synset)
RETURN sense.key AS sense, synset.definition AS definition, total AS weight, proportions, heaviest
ORDER BY weight DESC, sense
