"""Turns a synset's definition, and those around it in the graph, into a vector in the encoder's space."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from graphwsd.encoder.vectors import unit

VIEWS = 5


def adjacency(pairs: np.ndarray, size: int) -> Any:
    """A matrix that averages over each synset's links, which `pairs` gives as rows of (from, to)."""
    from scipy import sparse

    pairs = np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0)
    weights = 1 / np.bincount(pairs[:, 0], minlength=size)[pairs[:, 0]]
    return sparse.csr_array((weights.astype(np.float32), (pairs[:, 0], pairs[:, 1])), shape=(size, size))


def views(own: np.ndarray, hypernyms: np.ndarray, links: np.ndarray) -> list[np.ndarray]:
    """Each synset's own vector, its hypernyms' at one and two steps, and its neighbours' at one and two.

    They are kept as float16, which halves what compiling WordNet needs.
    """
    found = [own.astype(np.float16)]
    for pairs in (hypernyms, np.concatenate([links, links[:, ::-1]])):
        step, reached = adjacency(pairs, len(own)), own
        for _ in range(2):
            reached = step @ reached
            found.append(unit(reached, out=reached).astype(np.float16))
    return found


def project(seen: np.ndarray, supersenses: np.ndarray, weights: Mapping[str, np.ndarray]) -> np.ndarray:
    """The learned map from joined views to the vector that a word in this sense should have."""
    hidden = np.maximum(seen @ weights["sense_up_w"] + weights["sense_up_b"], 0)
    return unit(seen @ weights["sense_w"] + hidden @ weights["sense_down_w"] + weights["supersense"][supersenses])
