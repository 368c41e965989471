"""The first-sense baseline, and the density paper's tagger."""

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.cues.counts import Counts
from graphwsd.cues.density import Density
from graphwsd.tagging.scores import Reason, Verdict


class FirstSense:
    pos, remembers = "nvarx", False

    def __init__(self, counts: Counts) -> None:
        self._counts = counts

    def score(self, batch: Batch) -> Verdict:
        """The lexicon's order, with the examples' counts dealt out along it as confidences."""
        weights = np.where(batch.allowed, self._counts.of(batch) + 0.5, 0)
        places = np.lexsort((~batch.allowed, batch.owners))
        ordered = np.empty(len(batch))
        ordered[places] = weights[np.lexsort((-weights, batch.owners))]
        probabilities = batch.shares(ordered)
        best = batch.best(probabilities)
        return Verdict(probabilities, lambda target: [("first", best[target], "the lexicon lists it first")])


class DensityTagger:
    """Uses no sense counts and no sense order."""

    pos, remembers = "n", False

    def __init__(self, density: Density) -> None:
        self._density = density

    def score(self, batch: Batch) -> Verdict:
        joint = self._density.estimates(batch).joint - 1e-13 * batch.synsets  # ties go by offset
        probabilities = batch.softmax(np.where(batch.allowed, joint, -np.inf))
        best = batch.best(probabilities)

        def explain(target: int) -> list[Reason]:
            because = self._density.because(batch, best[target])
            return [("density", best[target], because or "no slot speaks for it; it is the corpus-wide guess")]

        return Verdict(probabilities, explain)
