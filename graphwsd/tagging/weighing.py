"""`maxent` and `combined`: a ranker over a set of cues."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from graphwsd.analysis.batch import Batch, Cue
from graphwsd.arrays import Arrays
from graphwsd.cues.analogy import Analogy
from graphwsd.cues.counts import Counts
from graphwsd.cues.domain import Domain
from graphwsd.tagging.ranker import logits
from graphwsd.tagging.scores import Reason, Verdict

ORDER = 0.6  # trust in the lexicon's order of senses, for a word that no example attests
WORTH_TELLING = 0.25  # logits
RIVALS = 3


class Ranked:
    pos, remembers = "nvarx", True

    def __init__(
        self, cues: Sequence[Cue], weights: Arrays, counts: Counts, analogy: Analogy, domain: Domain | None
    ) -> None:
        self.cues, self._weights = cues, weights
        self._counts, self._analogy, self._domain = counts, analogy, domain

    def score(self, batch: Batch) -> Verdict:
        columns = [cue.features(batch) for cue in self.cues]
        ranked = logits(self._weights, np.hstack(columns), batch.sizes)
        # SemCor cannot teach a ranker these three: it made WordNet's order, and has no user and no domain.
        places = np.arange(len(batch)) - batch.starts[batch.owners]
        added = {
            "order": -ORDER * np.log1p(places) / (1 + batch.total(self._counts.of(batch)) / 2),
            self._analogy.name: self._analogy.credit(batch),
        }
        if self._domain:
            added[self._domain.name] = self._domain.shift(batch)
        probabilities = batch.softmax(np.where(batch.allowed, ranked + sum(added.values()), -np.inf))

        @cache
        def effects() -> dict[str, np.ndarray]:
            """What each cue adds to the logits, against the same cue with one score for all candidates."""
            found = dict(added)
            for at, cue in enumerate(self.cues):
                level = batch.total(columns[at]) / batch.sizes[batch.owners, None]
                without = logits(self._weights, np.hstack([*columns[:at], level, *columns[at + 1 :]]), batch.sizes)
                found[cue.name] = found.get(cue.name, 0) + ranked - without
            return found

        return Verdict(probabilities, lambda target: self._explain(batch, probabilities, effects(), target))

    def _explain(
        self, batch: Batch, probabilities: np.ndarray, effects: dict[str, np.ndarray], target: int
    ) -> list[Reason]:
        """The cues that moved the winner's lead over its rivals, either way, the strongest first."""
        own = batch.candidates(target)
        order = own.start + np.argsort(-probabilities[own], kind="stable")[: RIVALS + 1]
        winner, *rivals = (c for n, c in enumerate(order) if probabilities[c] > (0.05 if n > 1 else 0))
        if not rivals:
            return [("spelling", winner, "no other sense fits the word's capitals")]
        moved = []
        for name, effect in effects.items():
            rival = max(rivals, key=effect.__getitem__)
            moved.append(
                (
                    abs(effect[winner] - effect[rival]),
                    name,
                    rival if effect[rival] > effect[winner] else winner,
                )
            )
        tellers = {cue.name: cue for cue in [*self.cues, self._domain] if cue}
        reasons: list[Reason] = []
        for strength, name, favoured in sorted(moved, reverse=True):
            if strength >= WORTH_TELLING or not any(candidate == winner for _, candidate, _ in reasons):
                because = tellers[name].because(batch, favoured) if name in tellers else "the lexicon lists it earlier"
                reasons += [(name, favoured, because)] if because and strength else []
        return reasons
