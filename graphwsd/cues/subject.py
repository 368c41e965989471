"""What the nearby words, the sentence, its window and its block are about, against each definition.

A text's vector is the sum of its words' stored ones, so that no sentence is encoded for another's sake.
"""

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.sentence import CONTENT_POS
from graphwsd.arrays import pair
from graphwsd.encoder.vectors import SCALE, candidate_cosines, rounded_unit
from graphwsd.model.opened import Cue, Model

NEARBY = 4  # tokens on each side
WINDOW = 2  # sentences on each side


def _sums(vectors: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The sum of each range of rows. Their items are whole numbers, so it is exact."""
    distinct, copies = np.unique(pair(starts, ends), return_inverse=True)
    return np.array([np.add.reduce(vectors[key >> 32 : key & 0xFFFFFFFF]) for key in distinct.tolist()])[copies]


class Subject(Cue):
    name, needs, multilingual = "subject", ("encoder", "definitions", "spread"), False
    columns = ("nearby", "sentence", "window", "block")

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._topics, self._words = self.files["definitions"]["topics"], self.files["spread"]["words"]

    def features(self, batch: Batch) -> np.ndarray:
        ids = self.lexicon.lemma_ids
        found = [
            (at, token, lemma)
            for at, syntax in enumerate(batch.sentences)
            for token, (form, tag) in enumerate(zip(syntax.sentence.lemmas, syntax.sentence.upos, strict=True))
            if tag in CONTENT_POS and (lemma := ids.get(f"{form} {CONTENT_POS[tag]}")) is not None
        ]
        sentences, tokens, lemmas = np.array(found, np.int64).reshape(-1, 3).T
        batch.notes[self.name] = sentences, lemmas
        vectors = self._words[lemmas].astype(np.float32)
        places, uses = pair(sentences, tokens), np.sort(pair(lemmas, np.arange(len(found))))
        first, last = (np.searchsorted(batch.block_of_sentence, batch.block_of, side) for side in ("left", "right"))
        at, heads, own = batch.sentence_of, np.array([t.head for t in batch.targets]), self._words[batch.lemmas]
        stretches = [
            (pair(at, np.maximum(heads - NEARBY, 0)), pair(at, heads + NEARBY + 1)),
            (at << 32, (at + 1) << 32),
            (np.maximum(first, at - WINDOW) << 32, np.minimum(last, at + WINDOW + 1) << 32),
            (first << 32, last << 32),
        ]
        contexts = []
        for start, end in places.searchsorted(np.array(stretches)):
            itself = uses.searchsorted(pair(batch.lemmas, end)) - uses.searchsorted(pair(batch.lemmas, start))
            others = _sums(vectors, start, end) - own * itself[:, None].astype(np.float32)
            contexts.append(rounded_unit(others))
        return np.column_stack(candidate_cosines(batch, self._topics, batch.synsets, *contexts))

    def because(self, batch: Batch, candidate: int) -> str | None:
        (sentences, lemmas), target = batch.notes[self.name], batch.owners[candidate]
        near = (batch.block_of_sentence[sentences] == batch.block_of[target]) & (lemmas != batch.lemmas[target])
        words, counts = np.unique(lemmas[near], return_counts=True)
        cosines = self._words[words] @ self._topics[batch.synsets[candidate]].astype(np.float32) / SCALE**2
        best = [at for at in np.argsort(-cosines * np.sqrt(counts))[:4] if cosines[at] > 0.1]
        listed = ", ".join(self.lexicon.lemmas[words[at]][:-2] for at in best)
        return f"the text speaks of {listed}" if best else None
