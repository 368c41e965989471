"""SENSE's cascade: a fixed phrase, an identical pattern, proportions, a frame, or else no answer."""

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.cues.analogy import BY_THE_USER, Analogy
from graphwsd.cues.counts import Counts
from graphwsd.model.opened import Model
from graphwsd.tagging.methods import Reason, Scores

STEPS = ("phrase", "pattern", "proportions", "frame")
CLOSE = 0.5  # proportions are inconclusive between senses whose weights come this near the heaviest
# The weight of a sense's share of the tagged sentences, against its seeds. Each step has its own unit of support.
DOUBT = {"phrase": 0.2, "pattern": 1.0, "proportions": 2.0, "frame": 10.0}
TELLING = 3  # tagged sentences at which those shares are half trusted


class Cascade:
    """Each step keeps the senses that it supports best, and the first to leave only one decides."""

    pos, remembers, judges_fit = "v", False, False

    def __init__(self, model: Model, steps: tuple[str, ...] = STEPS) -> None:
        self._analogy, self._counts, self._steps = Analogy(model, "tank"), model.cue(Counts), steps

    def score(self, batch: Batch) -> Scores:
        support, counts, left = self._analogy.support(batch), self._counts.in_text(batch), batch.allowed
        prior = batch.shares((counts + 0.5) * left)
        trust = (batch.total(counts) + 1) / (batch.total(counts) + 1 + TELLING)
        decided = np.full(len(batch), -1)  # the last step that narrowed each target's senses
        confidence = np.zeros(len(batch))
        for number, step in enumerate(self._steps):
            seeds = getattr(support, step) * left
            if step == "frame":
                seeds += DOUBT[step] * (support.listed_frame == BY_THE_USER) * left
            weights = seeds + DOUBT[step] * trust * batch.shares(prior * left)
            if step == "proportions":
                kept = (seeds > 0) & (weights >= batch.highest(weights) * CLOSE)
            else:
                kept = left & (seeds == batch.highest(seeds))
            narrows = (batch.total(kept * 1.0) < batch.total(left * 1.0)) | (decided < 0)
            narrows &= seeds[batch.best(weights)][batch.owners] > 0  # else the step's few seeds are outweighed
            confidence = np.where(narrows, batch.shares(weights + 0.1 * prior * ~left), confidence)
            decided[narrows] = number
            left = np.where(narrows, kept, left)
        steps = [self._steps[number] if number >= 0 else "" for number in decided[batch.starts[:-1]].tolist()]
        best = batch.best(confidence)

        def explain(target: int) -> list[Reason]:
            """The deciding step's evidence. Frames may leave several senses, which are ranked."""
            step, own = steps[target], np.arange(batch.starts[target], batch.starts[target + 1])
            shown = own[(support.frame[own] > 0) & batch.allowed[own]] if step == "frame" else [best[target]]
            ranked = sorted(shown, key=lambda candidate: -confidence[candidate])
            return [(step, candidate, self._analogy.describe(batch, candidate, step)) for candidate in ranked[:5]]

        return Scores(confidence, explain, steps)
