"""The word against model-written sentences that show nearly every sense of the commoner English words.

SemCor has no example of most senses. These sentences give each one or two, and say nothing of how common it is.
"""

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.arrays import Arrays, Strings, strings
from graphwsd.encoder.vectors import SCALE, candidate_cosines, group_means, quantise, unit
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.opened import Cue
from graphwsd.model.steps import step

DEFINED = 1.5  # sentences that a definition counts as
SHOWN = 0.7  # the share of a word's senses that must have sentences, or those few would be favoured
ATTESTED = 100  # examples of a word at which its sentences are half trusted
# Logits for each unit of similarity, on top of the ranker's. SemCor rewards its own annotators' habits, so it teaches
# too little trust in other examples.
TRUST = 8.0


@step("usage")
def compile_usage(lexicon: Lexicon, definitions: Arrays, usage_rows: list, usage_vectors: list[Arrays]) -> Arrays:
    """For each sense: the mean of its sentences' vectors, and the way that they move its definition's."""
    [rows], [encoded] = usage_rows, usage_vectors
    senses = np.array([lexicon.sense_ids[key] for key, *_ in rows], np.int64)
    counts, own = np.bincount(senses, minlength=len(lexicon.synset)), ~lexicon.added_by()
    shown = np.bincount(lexicon.lemma_of, counts > 0) >= SHOWN * np.bincount(lexicon.lemma_of, own)
    kept = np.flatnonzero(shown[lexicon.lemma_of[senses]])
    attested, firsts, groups = np.unique(senses[kept], return_index=True, return_inverse=True)
    means = group_means(groups, encoded["vectors"][kept], len(attested))
    defined = definitions["mapped"][lexicon.synset[attested]] / np.float32(SCALE)
    moves = unit(defined + means * (counts / (counts + DEFINED))[attested, None]) - defined
    places = np.zeros(len(lexicon.synset), np.int32)  # row 0 holds zeros
    places[attested] = np.arange(1, len(attested) + 1)
    tables = {name: np.pad(quantise(table), ((1, 0), (0, 0))) for name, table in (("means", means), ("moves", moves))}
    quoted = ("{1}[{2}]{3}".format(*rows[at]) for at in kept[firsts])
    return {"rows": places, "added": ~own, **tables, **strings("sentences", ["", *quoted])}


class Usage(Cue):
    name, steps, columns = "usage", (compile_usage,), ("move", "mean", "shown")
    needs, multilingual = ("encoder", "usage", "reference_entries"), False

    def features(self, batch: Batch) -> np.ndarray:
        arrays, words = self.files["usage"], self.model.contexts(batch)[0]
        rows, added = arrays["rows"][batch.senses], arrays["added"][batch.senses]
        move, mean = (
            candidate_cosines(batch, arrays[name], rows, words)[0].astype(float) for name in ("moves", "means")
        )
        # An extension's senses have examples of their own, so they stand as the average of the others does.
        move = np.where(added, 0, move - batch.total(move) / np.maximum(batch.total((rows > 0) * 1.0), 1))
        move *= ATTESTED / (ATTESTED + self.files["reference_entries"]["taken"][batch.lemmas][batch.owners])
        batch.notes[self.name] = move, mean
        return np.column_stack([move, mean, rows > 0])

    def shift(self, batch: Batch) -> np.ndarray:
        return TRUST * batch.notes[self.name][0]

    def because(self, batch: Batch, candidate: int) -> str | None:
        if not (row := self.files["usage"]["rows"][batch.senses[candidate]]):
            return None
        sentence, similarity = Strings(self.files["usage"], "sentences")[row], batch.notes[self.name][1][candidate]
        return f'the use is like the model-written "{sentence}" (similarity {similarity:.2f})'
