"""The lexicon's order of senses, for words that few examples attest. It was made from SemCor, so it is no feature."""

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.cues.counts import Counts
from graphwsd.cues.definition import Definition
from graphwsd.model.opened import Cue

TRUST = 0.6  # in the order, for a word with no example
TRUST_ELSEWHERE = 0.05  # the same beside definitions in other languages, whose order seldom follows frequency


class Order(Cue):
    name, needs = "order", ("counts",)

    def shift(self, batch: Batch) -> np.ndarray:
        places = np.arange(len(batch)) - batch.starts[batch.owners]
        trust = TRUST_ELSEWHERE if self.model.multilingual and Definition.name in batch.notes else TRUST
        return -trust * np.log1p(places) / (1 + batch.total(self.model.cue(Counts).of(batch)) / 2)

    def because(self, batch: Batch, candidate: int) -> str:
        return "the lexicon lists it earlier"
