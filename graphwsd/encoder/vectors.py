"""Vectors as int8. Their products are then exact in float32, whatever else is in a batch."""

from typing import Any

import numpy as np

from graphwsd.analysis.batch import Batch

SCALE = 400  # of a unit vector, whose components stay below 127 / SCALE
KEPT = 40  # examples of a sense that the nearest one is sought among
_CHUNK = 256  # candidates whose vectors stay in the processor's cache together
_COLUMNS = 64  # worked on at once, to bound memory


def unit(vectors: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    """Rows scaled to length 1. A row of zeros stays so."""
    return np.divide(vectors, np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None], out=out)


def quantise(vectors: np.ndarray) -> np.ndarray:
    scaled = vectors * np.float32(SCALE)
    return np.clip(np.rint(scaled, out=scaled), -127, 127, out=scaled).astype(np.int8)


def scattered(numbers: Any) -> Any:
    """A fixed shuffle, so that the examples which a frequent sense keeps come from all over the corpus."""
    return (numbers * 2654435761) % (1 << 32)


def group_means(groups: np.ndarray, vectors: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
    """Each group's unit mean. It goes a few columns at a time, since the product turns int8 into float32."""
    from scipy import sparse

    weights = np.ones(len(groups), np.float32) if weights is None else weights.astype(np.float32)
    members = sparse.csr_array((weights, (groups, np.arange(len(groups)))), (size, len(groups)))
    sums = np.empty((size, vectors.shape[1]), np.float32)
    for start in range(0, vectors.shape[1], _COLUMNS):
        sums[:, start : start + _COLUMNS] = members @ vectors[:, start : start + _COLUMNS]
    return unit(sums, out=sums)


def rounded_unit(vectors: np.ndarray) -> np.ndarray:
    return quantise(unit(vectors)).astype(np.float32)


def row_cosines(table: np.ndarray, rows: np.ndarray, owners: np.ndarray, *contexts: np.ndarray) -> list[np.ndarray]:
    """Some rows of `table`, each against its owner's row of each context."""
    found = np.empty((len(contexts), len(rows)), np.float32)
    for start in range(0, len(rows), _CHUNK):
        part = slice(start, start + _CHUNK)
        senses = table[rows[part]].astype(np.float32)
        for column, context in zip(found, contexts, strict=True):
            np.vecdot(senses, context[owners[part]], out=column[part])
    return list(found / SCALE**2)


def candidate_cosines(batch: Batch, table: np.ndarray, rows: np.ndarray, *contexts: np.ndarray) -> list[np.ndarray]:
    """Each candidate's row of `table` against its target's row of each context."""
    return row_cosines(table, rows, batch.owners, *contexts)
