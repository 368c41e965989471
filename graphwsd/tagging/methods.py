"""The methods by name, and the two simple ones: the first-sense baseline, and the density paper's tagger."""

from collections.abc import Callable

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.cues.counts import Counts
from graphwsd.cues.density import Density
from graphwsd.model.manifest import ModelInfo
from graphwsd.model.opened import Model
from graphwsd.tagging.cascade import Cascade
from graphwsd.tagging.scores import Method, Reason, Scores
from graphwsd.tagging.weighing import WeighedCues


class FirstSense:
    pos, remembers = "nvarx", False

    def __init__(self, model: Model) -> None:
        self._counts = model.cue(Counts)

    def score(self, batch: Batch) -> Scores:
        """The lexicon's order, with the examples' counts dealt out along it as confidences."""
        weights = np.where(batch.allowed, self._counts.of(batch) + 0.5, 0)
        places = np.lexsort((~batch.allowed, batch.owners))
        ordered = np.empty(len(batch))
        ordered[places] = weights[np.lexsort((-weights, batch.owners))]
        probabilities = batch.shares(ordered)
        best = batch.best(probabilities)
        return Scores(probabilities, lambda target: [("first", best[target], "the lexicon lists it first")])


class DensityTagger:
    """Uses no sense counts and no sense order."""

    pos, remembers = "n", False

    def __init__(self, model: Model) -> None:
        self._density = Density(model, in_domain=True)

    def score(self, batch: Batch) -> Scores:
        joint = self._density.estimates(batch).joint - 1e-13 * batch.synsets  # ties go by offset
        probabilities = batch.softmax(np.where(batch.allowed, joint, -np.inf))
        best = batch.best(probabilities)

        def explain(target: int) -> list[Reason]:
            because = self._density.because(batch, best[target])
            return [("density", best[target], because or "no slot speaks for it; it is the corpus-wide guess")]

        return Scores(probabilities, explain)


def method_named(name: str, model: Model, info: ModelInfo) -> Method:
    if name in info.rankers:
        return WeighedCues(model, info, name)
    methods: dict[str, Callable[[Model], Method]] = {"first": FirstSense, "density": DensityTagger, "analogy": Cascade}
    return methods[name](model)
