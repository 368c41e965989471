"""Fits the test of "no sense fits", by hiding the right sense of held-out words."""

from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np

from fitting.held_out import Scored
from graphwsd.analysis.batch import Batch
from graphwsd.arrays import Arrays, pair
from graphwsd.encoder.vectors import SCALE
from graphwsd.model.opened import Model
from graphwsd.model.weights import FOLDER, Shipped, save_weights
from graphwsd.tagging import no_sense
from graphwsd.tagging.ranker import TrainingSet, fit, logits, untrained

WIDTH, EPOCHS, PULL = 24, 10, 1e-3
REAL = 8  # times that a word counts whose sense WordNet really lacks
# Half of the examples have their sense hidden, and far fewer words of a text do. These two turn the one's odds into
# the other's. They were chosen on held-out SemCor and on Wikipedia's text.
SHARPNESS, PRIOR = 1.8, -5.75


def fit_no_sense(model: Model, scored: Sequence[Scored]) -> None:
    """It rests on the shipped ranker, so fit that first."""
    supersenses, ranker = _supersense_vectors(model), Shipped.named("combined").read()
    cases = [case for one in scored for case in _cases(model, one, ranker, supersenses)]
    misfits = np.concatenate([np.full(len(features), misfit) for features, misfit in cases])
    rows, sizes = no_sense.outcomes(np.concatenate([features for features, _ in cases]))
    start = untrained(rows[1::2], WIDTH)
    start["deviation"][-1] = 1  # the column that tells the two outcomes apart
    weights = fit(start, TrainingSet(rows, np.column_stack([~misfits, misfits]).ravel(), sizes), EPOCHS, PULL)
    names, calibration = np.array(model.lexicon.categories), {"sharpness": [SHARPNESS], "prior": [PRIOR]}
    weights = {**weights, **{name: np.array(value) for name, value in calibration.items()}}
    save_weights(FOLDER / "no_sense.npz", weights | {"supersenses": supersenses, "supersense_names": names}, {})


def of_right_supersense(batch: Batch, right: np.ndarray) -> np.ndarray:
    """For each candidate, whether it has the supersense of a right one."""
    kinds = pair(batch.owners, batch.lexicon.arrays["category"][batch.synsets])
    return np.isin(kinds, kinds[right])


def _cases(model: Model, one: Scored, ranker: Arrays, supersenses: np.ndarray) -> Iterator[tuple[np.ndarray, bool]]:
    """The words as they are; with their supersense hidden; and those of a new sense, with only WordNet's."""
    batch, added = one.batch, model.lexicon.added_by()[one.batch.senses]
    columns = no_sense.columns(one.features)
    ranked = logits(ranker, np.hstack(list(one.features.values())), batch.sizes)
    is_new = batch.highest(added & one.right)
    for hidden, times in ((batch.senses < 0, 1), (of_right_supersense(batch, one.right), 1), (added & is_new, REAL)):
        asked = batch.highest(~hidden) & (batch.highest(hidden) == hidden.any())
        without = copy(batch)
        without.allowed = ~(hidden & asked)
        probabilities = batch.softmax(np.where(without.allowed, ranked, -np.inf))
        features = no_sense.features(model, without, columns, probabilities, supersenses)
        if times == 1 or hidden.any():
            yield np.tile(features[asked[batch.starts[:-1]]], (times, 1)), bool(hidden.any())


def _supersense_vectors(model: Model) -> np.ndarray:
    """A softmax regression from an example's vector to its sense's supersense."""
    examples, lexicon = model.files["example_vectors"], model.lexicon
    kinds = np.repeat(lexicon.arrays["category"][lexicon.synset], np.diff(examples["at"]))
    weights = np.zeros((len(lexicon.categories), examples["vectors"].shape[1]))
    batches = np.array_split(np.random.default_rng(0).permutation(3 * len(kinds)) % len(kinds), 2000)
    for step, rows in enumerate(batches):
        vectors = examples["vectors"][rows] / SCALE
        errors = np.exp(vectors @ weights.T)
        errors /= errors.sum(axis=1, keepdims=True)
        errors[np.arange(len(rows)), kinds[rows]] -= 1
        weights -= 20 * (1 - step / len(batches)) * (errors.T @ vectors / len(rows) + 2e-5 * weights)
    return weights
