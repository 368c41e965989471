"""`maxent` and `combined`: a ranker weighs the cues."""

from functools import cache

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.cues import all_cues
from graphwsd.errors import SetupError
from graphwsd.model.manifest import ModelInfo
from graphwsd.model.opened import Model
from graphwsd.tagging.ranker import logits
from graphwsd.tagging.scores import Reason, Scores

WORTH_TELLING = 0.25  # logits
RIVALS = 3


class WeighedCues:
    pos, remembers = "nvarx", True

    def __init__(self, model: Model, info: ModelInfo, method: str) -> None:
        """The model says which cues it has, and which columns its ranker learned. Any others stay out."""
        known, columns = {cue.name: cue for cue in all_cues()}, info.rankers[method]
        if newer := [
            name for name, revision in info.cues.items() if name not in known or revision > known[name].revision
        ]:
            raise SetupError(
                f"The model's cue {newer[0]} is newer than this graphwsd. Upgrade it, or run `graphwsd train`."
            )
        self._weights = model.files[method]
        self._columns = {name: [known[name].columns.index(column) for column in own] for name, own in columns.items()}
        self._cues = {
            name: model.cue(cue)
            for name, cue in known.items()
            if name in columns or (name in info.cues and not cue.columns and set(cue.needs) <= model.files.keys())
        }

    def score(self, batch: Batch) -> Scores:
        columns = [self._cues[name].features(batch).take(own, axis=1) for name, own in self._columns.items()]
        ranked = logits(self._weights, np.hstack(columns), batch.sizes)
        added = {name: shift for name, cue in self._cues.items() if (shift := cue.shift(batch)) is not None}
        probabilities = batch.softmax(np.where(batch.allowed, ranked + sum(added.values()), -np.inf))

        @cache
        def effects() -> dict[str, np.ndarray]:
            """What each cue adds to the logits, against the same cue with one score for all candidates."""
            found = dict(added)
            for at, name in enumerate(self._columns):
                level = batch.total(columns[at]) / batch.sizes[batch.owners, None]
                without = logits(self._weights, np.hstack([*columns[:at], level, *columns[at + 1 :]]), batch.sizes)
                found[name] = found.get(name, 0) + ranked - without
            return found

        return Scores(probabilities, lambda target: self._explain(batch, probabilities, effects(), target))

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
                (abs(effect[winner] - effect[rival]), name, rival if effect[rival] > effect[winner] else winner)
            )
        reasons: list[Reason] = []
        for strength, name, favoured in sorted(moved, reverse=True):
            if strength >= WORTH_TELLING or not any(candidate == winner for _, candidate, _ in reasons):
                because = self._cues[name].because(batch, favoured)
                reasons += [(name, favoured, because)] if because and strength else []
        return reasons
