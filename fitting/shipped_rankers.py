"""Fits the shipped rankers on the examples that the encoder never saw."""

from collections.abc import Sequence

import numpy as np

from fitting.held_out import Scored
from graphwsd.arrays import Arrays, offsets
from graphwsd.formats.reports import print_rows
from graphwsd.graph.sources import SEMCOR
from graphwsd.model.building.refitting import RANKERS, column_names
from graphwsd.model.weights import FOLDER, save_weights
from graphwsd.tagging.ranker import TrainingSet, fit, logits, softmax, untrained

WIDTH = 24
EPOCHS = 8
PULL = 5e-3
FOLDS = 4
# SemCor's counts fit its own held-out documents better than any other text, so a ranker trusts them too much.
DISCOUNT = {"combined": 0.4, "maxent": 0.0}
SHARPNESS = {"combined": 1.15, "maxent": 1.0}  # of the logits, which the pull and the discount leave too flat
ADDED_WIDTH = 8  # hidden units that serve only the senses of `modern`
ADDED_EPOCHS, ADDED_PULL = 30, 2e-3
ADDED_DISCOUNT = 1.0  # logits. Most of those examples have a new sense, and most uses in a text do not
GATE = 30.0  # a bias that keeps those units silent for every other sense


def fit_rankers(scored: Sequence[Scored], ablate: bool) -> None:
    """SemCor teaches how to weigh WordNet's senses. The examples of `modern` then teach only how to weigh its own."""
    names = np.array(column_names("combined"))
    cue_of, added = np.array([name.partition(".")[0] for name in names]), names.tolist().index("counts.added")
    parts = [_without(one.ambiguous(), added) for one in scored if one.source == SEMCOR]
    contested = [_only_with(one.ambiguous(), added) for one in scored]
    columns = {method: np.isin(names, column_names(method)) for method in RANKERS}
    for method, own in columns.items():
        weights = _fitted(_only(parts, own))
        count = column_names(method).index("counts.count")
        weights["direct"][count] -= DISCOUNT[method] * weights["deviation"][count]
        weights = _with_added(weights, _only(contested, own), column_names(method).index("counts.added"))
        weights = {**weights, **{name: weights[name] * SHARPNESS[method] for name in ("out", "direct")}}
        save_weights(FOLDER / f"{method}.npz", {**weights, "columns": names[own]}, {})
    if ablate:
        rows = [
            {"method": method, "without": cue or "nothing", **_cross_validated(parts, own & (cue_of != cue))}
            for method, own in columns.items()
            for cue in ["", *dict.fromkeys(cue_of[own].tolist())]
        ]
        print_rows(rows, "table")


def _without(asked: TrainingSet, column: int) -> TrainingSet:
    """Less the candidates that have a column set."""
    kept = asked.features[:, column] == 0
    return TrainingSet(asked.features[kept], asked.right[kept], np.add.reduceat(kept, offsets(asked.sizes)[:-1]))


def _only_with(asked: TrainingSet, column: int) -> TrainingSet:
    """Only the words that have such a candidate."""
    words = np.logical_or.reduceat(asked.features[:, column], offsets(asked.sizes)[:-1])
    rows = np.repeat(words, asked.sizes)
    return TrainingSet(asked.features[rows], asked.right[rows], asked.sizes[words])


def _with_added(base: Arrays, asked: TrainingSet, column: int) -> Arrays:
    """The ranker with more hidden units, which only that column wakes. Nothing else learns, so no other score moves."""
    new = untrained(asked.features, ADDED_WIDTH)
    start = {name: np.array(value) for name, value in base.items()}
    start |= {name: np.concatenate([base[name], new[name]], axis=-1) for name in ("hidden", "bias", "out")}
    both = [column, column + asked.features.shape[1]]  # as it is, and as its distance from the best
    start["deviation"][column], start["hidden"][both], start["direct"][both] = 1, 0, 0
    start["hidden"][column, WIDTH:], start["bias"][WIDTH:] = GATE, -GATE
    units = np.arange(WIDTH + ADDED_WIDTH) >= WIDTH
    free = {"hidden": units, "bias": units, "out": units, "direct": np.arange(len(start["direct"])) == column}
    weights = fit(start, asked, ADDED_EPOCHS, ADDED_PULL, free)
    weights["direct"][column] -= ADDED_DISCOUNT
    return weights


def _only(parts: Sequence[TrainingSet], columns: np.ndarray) -> TrainingSet:
    return TrainingSet.joined([part._replace(features=part.features[:, columns]) for part in parts])


def _fitted(asked: TrainingSet) -> Arrays:
    return fit(untrained(asked.features, WIDTH), asked, EPOCHS, PULL)


def _cross_validated(parts: Sequence[TrainingSet], columns: np.ndarray) -> dict[str, float]:
    hits, losses = [], []
    for fold in range(FOLDS):
        weights = _fitted(_only([part for at, part in enumerate(parts) if at % FOLDS != fold], columns))
        features, right, sizes = _only(parts[fold::FOLDS], columns)
        found, starts = softmax(logits(weights, features, sizes), sizes), offsets(sizes)[:-1]
        hits.append(np.maximum.reduceat(found * right, starts) > np.maximum.reduceat(found * ~right, starts))
        losses.append(-np.log(np.add.reduceat(found * right, starts)))
    return {"accuracy": round(100 * np.concatenate(hits).mean(), 1), "loss": round(np.concatenate(losses).mean(), 3)}
