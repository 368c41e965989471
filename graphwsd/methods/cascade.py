"""SENSE's cascade: a fixed phrase, an identical pattern, proportions, a frame, or else no answer."""

import numpy as np

from graphwsd.cues.analogy import Analogy
from graphwsd.cues.batch import Batch
from graphwsd.methods.verdict import Reason, Verdict

STEPS = ("phrase", "pattern", "proportions", "frame")
CLOSE = 0.6  # proportions are inconclusive between senses whose weights come this near the heaviest
HALF_TRUSTED = 0.3  # the summed weight of proportions at which their shares count for half the confidence


class Cascade:
    """Each step keeps the senses that it supports best, and the first to leave only one decides."""

    pos, remembers = "v", False

    def __init__(self, analogy: Analogy, steps: tuple[str, ...] = STEPS) -> None:
        self._analogy, self._steps = analogy, steps

    def score(self, batch: Batch) -> Verdict:
        support, firsts = self._analogy.support(batch), batch.starts[:-1]
        left = np.ones(len(batch), bool)
        decided = np.full(len(batch), -1)  # the last step that narrowed each target's senses
        confidence = np.zeros(len(batch))
        order = np.zeros(len(batch))  # how many steps each candidate outlasted
        for number, step in enumerate(self._steps):
            weights = getattr(support, step) * left
            kept = left & (weights >= batch.highest(weights) * (CLOSE if step == "proportions" else 1))
            narrows = batch.total(kept * 1.0) < batch.total(left * 1.0)
            if step == "frame":
                narrows |= (decided < 0) & (batch.total(weights) > 0)
            doubt = {"proportions": HALF_TRUSTED, "phrase": 0.2}.get(step, 1.0)
            shares = batch.shares(weights + doubt * (left + 0.1) / batch.total(left + 0.1))
            confidence = np.where(narrows, shares, confidence)
            decided[narrows] = number
            left = kept
            order += kept
        probabilities = batch.shares(confidence * (1 + 1e-9 * order))
        steps = [self._steps[number] if number >= 0 else "" for number in decided[firsts].tolist()]
        best = batch.best(probabilities)

        def explain(target: int) -> list[Reason]:
            """The deciding step's evidence. Frames may leave several senses, which are ranked."""
            step, own = steps[target], np.arange(len(batch))[batch.candidates(target)]
            shown = own[support.frame[own] > 0] if step == "frame" else [best[target]]
            ranked = sorted(shown, key=lambda candidate: -probabilities[candidate])
            return [(step, candidate, self._analogy.describe(batch, candidate, step)) for candidate in ranked[:5]]

        return Verdict(probabilities, explain, steps)
