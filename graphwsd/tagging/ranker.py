"""A softmax over a word's senses, with one hidden layer between the cues and the logits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphwsd.arrays import Arrays, offsets, rows_of

_LEARNED = ("hidden", "bias", "out", "direct")


class TrainingSet(NamedTuple):
    """Tagged words to learn from. `features` and `right` have a row for each candidate."""

    features: np.ndarray
    right: np.ndarray
    sizes: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["TrainingSet"]) -> "TrainingSet":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def _inputs(weights: Arrays, features: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Each feature enters as it is, and as its distance from the best candidate's."""
    scaled = (features - weights["mean"]) / weights["deviation"]
    best = np.repeat(np.maximum.reduceat(scaled, offsets(sizes)[:-1]), sizes, axis=0)
    return np.hstack([scaled, scaled - best])


def _forward(weights: Arrays, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    hidden = np.maximum(inputs @ weights["hidden"] + weights["bias"], 0)
    return hidden, hidden @ weights["out"] + inputs @ weights["direct"]


def logits(weights: Arrays, features: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """In float64 and then rounded, so that last bits which vary with the batch's shape break no tie."""
    return _forward(weights, _inputs(weights, features.astype(float, copy=False), sizes))[1].round(8)


def softmax(scores: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    starts = offsets(sizes)[:-1]
    powers = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    return powers / np.repeat(np.add.reduceat(powers, starts), sizes)


def untrained(features: np.ndarray, width: int, seed: int = 0) -> Arrays:
    random, size = np.random.default_rng(seed), 2 * features.shape[1]
    return {
        "mean": features.mean(axis=0, dtype=float),
        "deviation": features.std(axis=0, dtype=float) + 1e-6,
        "hidden": random.normal(0, 0.5 / size**0.5, (size, width)),
        "bias": np.zeros(width),
        "out": random.normal(0, 0.1 / width**0.5, width),
        "direct": np.zeros(size),
    }


def with_columns(weights: Arrays, columns: Sequence[str]) -> Arrays:
    """Weights that name their columns, rearranged for others. One that they lack counts for nothing until a refit."""
    known = weights["columns"].tolist()
    rows = np.array([known.index(name) if name in known else len(known) for name in columns])

    def arranged(values: np.ndarray, filler: float = 0.0) -> np.ndarray:
        return np.concatenate([values, np.full_like(values[:1], filler)])[rows]

    inputs = {name: np.concatenate([*map(arranged, np.split(weights[name], 2))]) for name in ("hidden", "direct")}
    scales = {"mean": arranged(weights["mean"]), "deviation": arranged(weights["deviation"], 1.0)}
    return {"bias": weights["bias"], "out": weights["out"], **inputs, **scales}


def gradients(weights: Arrays, inputs: np.ndarray, right: np.ndarray, sizes: np.ndarray) -> Arrays:
    """Of the mean negative log of the probability that the right senses get together."""
    hidden, scores = _forward(weights, inputs)
    error = (softmax(scores, sizes) - softmax(np.where(right, scores, -np.inf), sizes)) / len(sizes)
    back = np.outer(error, weights["out"]) * (hidden > 0)
    return {
        "hidden": inputs.T @ back,
        "bias": back.sum(axis=0),
        "out": hidden.T @ error,
        "direct": inputs.T @ error,
    }


def fit(
    start: Arrays, examples: TrainingSet, epochs: int, pull: float, free: Arrays | None = None, rate: float = 3e-3
) -> Arrays:
    """Adam, with a penalty of `pull` on the squared distance from the weights that it starts with.

    `free` marks the weights that may change, if not all may.
    """
    weights = {name: np.array(value) for name, value in start.items()}
    inputs, at = _inputs(weights, examples.features, examples.sizes), offsets(examples.sizes)
    random = np.random.default_rng(0)
    cuts = max(1, len(examples.sizes) // 128)
    batches = [part for _ in range(epochs) for part in np.array_split(random.permutation(len(at) - 1), cuts)]
    means, squares = ({name: np.zeros_like(weights[name]) for name in _LEARNED} for _ in range(2))
    for step, chosen in enumerate(batches, 1):
        _, rows = rows_of(at, chosen)
        for name, slope in gradients(weights, inputs[rows], examples.right[rows], examples.sizes[chosen]).items():
            slope = slope + pull * (weights[name] - start[name])
            means[name] += 0.1 * (slope - means[name])
            squares[name] += 0.01 * (slope**2 - squares[name])
            move = means[name] / (1 - 0.9**step) / (np.sqrt(squares[name] / (1 - 0.99**step)) + 1e-8)
            weights[name] -= rate * (1 - (step - 1) / len(batches)) * move * (free[name] if free else 1)
    return weights
