"""The ways to choose a sense: by the lexicon's order, by density, or by a ranker that weighs the cues."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.cues import all_cues
from graphwsd.cues.counts import Counts
from graphwsd.cues.density import Density
from graphwsd.errors import SetupError
from graphwsd.model.manifest import ModelInfo
from graphwsd.model.opened import Model
from graphwsd.tagging.ranker import logits

Reason = tuple[str, int, str]  # a cue, the candidate that it favours, and why
WORTH_TELLING = 0.25  # logits
RIVALS = 3


class Scores(NamedTuple):
    probabilities: np.ndarray  # one a candidate; all 0 for a target on which the method abstains
    explain: Callable[[int], list[Reason]]  # for a target
    steps: Sequence[str] = ()  # for each target, which step of a cascade decided


class Method(Protocol):
    pos: str  # the parts of speech that it tags
    remembers: bool  # whether a sentence that the user tagged gets that tag

    def score(self, batch: Batch) -> Scores: ...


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


class WeighedCues:
    """`maxent` and `combined`."""

    pos, remembers = "nvarx", True

    def __init__(self, model: Model, info: ModelInfo, method: str) -> None:
        """The model says which cues it has, and which columns its ranker learned. Any others stay out."""
        known, columns = {cue.name: cue for cue in all_cues()}, info.rankers[method]
        for name, revision in info.cues.items():
            if name not in known or revision > known[name].revision:
                raise SetupError(f"The model's cue {name} is newer than this graphwsd. Upgrade graphwsd.")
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
