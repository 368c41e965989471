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
from graphwsd.tagging import no_sense
from graphwsd.tagging.ranker import logits

Reason = tuple[str, int | None, str]  # a cue, the candidate that it favours (None for no listed sense), and why
WORTH_TELLING = 0.25  # logits
RIVALS = 3
ONLY_SENSE = "it is the only sense"


class Scores(NamedTuple):
    probabilities: np.ndarray  # one a candidate; all 0 for a target on which the method abstains
    explain: Callable[[int], list[Reason]]  # for a target
    steps: Sequence[str] = ()  # for each target, which step of a cascade decided
    no_sense: np.ndarray | None = None  # for each target, the probability that none of its candidates is right
    explain_no_sense: Callable[[int], list[Reason]] = lambda target: []


class Method(Protocol):
    pos: str  # the parts of speech that it tags
    remembers: bool  # whether a sentence that the user tagged gets that tag
    judges_fit: bool  # whether it gives `no_sense`, and so must also score words that have one sense

    def score(self, batch: Batch) -> Scores: ...


class FirstSense:
    pos, remembers, judges_fit = "nvarx", False, False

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

    pos, remembers, judges_fit = "n", False, False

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
        self._model, self._weights = model, model.files[method]
        self.judges_fit = "no_sense" in model.files and no_sense.COLUMNS.keys() <= columns.keys()
        self._columns = {name: [known[name].columns.index(column) for column in own] for name, own in columns.items()}
        self._cues = {
            name: model.cue(cue)
            for name, cue in known.items()
            if name in columns or (name in info.cues and not cue.columns and set(cue.needs) <= model.files.keys())
        }

    def score(self, batch: Batch) -> Scores:
        features = {name: self._cues[name].features(batch) for name in self._columns}
        # A hidden sense stands in the ranker as a copy of an allowed one, so that it changes no other's score.
        stand_ins = batch.best(batch.allowed)[batch.owners]
        rows = np.where(batch.lexicon.hidden[batch.senses], stand_ins, np.arange(len(batch)))
        columns = [features[name].take(own, axis=1)[rows] for name, own in self._columns.items()]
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

        scores = Scores(probabilities, lambda target: self._explain(batch, probabilities, effects(), target))
        return self._with_no_sense(batch, features, scores) if self.judges_fit else scores

    def _with_no_sense(self, batch: Batch, features: dict[str, np.ndarray], scores: Scores) -> Scores:
        model, weights, best = self._model, self._model.files["no_sense"], batch.best(scores.probabilities)
        columns = no_sense.columns(features)
        evidence = no_sense.features(model, batch, columns, scores.probabilities, weights["supersenses"])
        odds = no_sense.odds(weights, evidence)
        # The user's own definitions are shorter than those that the test learned from, and have few links or none.
        odds = np.where(model.cue(Counts).by_user[batch.senses[best]], odds.clip(max=no_sense.USERS_OWN), odds)

        def explain(target: int) -> list[Reason]:
            return [("fit", None, because) for because in no_sense.because(model, batch, target, best[target])]

        return scores._replace(no_sense=odds / (1 + odds), explain_no_sense=explain)

    def _explain(
        self, batch: Batch, probabilities: np.ndarray, effects: dict[str, np.ndarray], target: int
    ) -> list[Reason]:
        """The cues that moved the winner's lead over its rivals, either way, the strongest first."""
        own = batch.candidates(target)
        order = own.start + np.argsort(-probabilities[own], kind="stable")[: RIVALS + 1]
        winner, *rivals = (c for n, c in enumerate(order) if probabilities[c] > (0.05 if n > 1 else 0))
        if not rivals and np.count_nonzero(~batch.lexicon.hidden[batch.senses[own]]) == 1:
            return [("lexicon", winner, ONLY_SENSE)]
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
