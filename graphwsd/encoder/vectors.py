"""Sense vectors, compiled from definitions and examples and spread along the graph's relations.

Vectors are stored as int8. Their products are then exact in float32, whatever else is in a batch.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from graphwsd.arrays import Arrays, offsets, place_in_group
from graphwsd.encoder.definitions import adjacency, project, views
from graphwsd.encoder.encoder import unit
from graphwsd.lexicon.lexicon import Lexicon

SCALE = 400  # of a unit vector, whose components stay below 127 / SCALE
KEPT = 40  # examples of a sense that the nearest one is sought among
_ROWS, _COLUMNS = 4096, 64  # worked on at once, to bound memory


def quantise(vectors: np.ndarray) -> np.ndarray:
    scaled = vectors * np.float32(SCALE)
    return np.clip(np.rint(scaled, out=scaled), -127, 127, out=scaled).astype(np.int8)


def scattered(numbers: Any) -> Any:
    """A fixed shuffle, so that the examples which a frequent sense keeps come from all over the corpus."""
    return (numbers * 2654435761) % (1 << 32)


def _means(groups: np.ndarray, vectors: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
    """Each group's unit mean. It goes a few columns at a time, since the product turns int8 into float32."""
    from scipy import sparse

    weights = np.ones(len(groups), np.float32) if weights is None else weights.astype(np.float32)
    members = sparse.csr_array((weights, (groups, np.arange(len(groups)))), (size, len(groups)))
    sums = np.empty((size, vectors.shape[1]), np.float32)
    for start in range(0, vectors.shape[1], _COLUMNS):
        sums[:, start : start + _COLUMNS] = members @ vectors[:, start : start + _COLUMNS]
    return unit(sums, out=sums)


def compile_definition_vectors(lexicon: Lexicon, frozen: np.ndarray, weights: Mapping[str, np.ndarray]) -> Arrays:
    """From the frozen encoder's unit vector of each synset's gloss."""
    seen = views(
        unit(frozen / np.float32(SCALE) - weights["centre"]),
        lexicon.arrays["hypernyms"],
        lexicon.arrays["links"],
    )
    known = {name: at for at, name in enumerate(weights["supersense_names"].tolist())}
    supersenses = np.array([known.get(name, len(known)) for name in lexicon.categories])[lexicon.arrays["category"]]
    weights = {**weights, "supersense": np.pad(weights["supersense"], ((0, 1), (0, 0)))}
    parts = [slice(start, start + _ROWS) for start in range(0, len(frozen), _ROWS)]
    mapped, topics = [], []
    for part in parts:
        own = [view[part].astype(np.float32) for view in seen]
        mapped.append(quantise(project(np.hstack(own), supersenses[part], weights)))
        topics.append(quantise(unit(own[0] + 0.7 * own[3] + 0.5 * own[4])))
    return {"mapped": np.concatenate(mapped), "topics": np.concatenate(topics)}


def compile_spread(lexicon: Lexicon, topics: np.ndarray, senses: np.ndarray, vectors: np.ndarray) -> Arrays:
    """What examples say beyond their own sense: of its synset, its graph neighbours, and its word's topic."""
    size, links = len(lexicon.names), lexicon.arrays["links"]
    step = adjacency(np.concatenate([links, links[:, ::-1]]), size)
    found = _means(lexicon.synset[senses], vectors, size)
    arrays = {"synsets": quantise(found)}
    found = step @ found
    further = step @ unit(found, out=found)
    found += unit(further, out=further)
    del further
    arrays["near"] = quantise(unit(found, out=found))
    counts = np.bincount(senses, minlength=len(lexicon.synset))
    found = _means(lexicon.lemma_of, topics[lexicon.synset], len(lexicon.lemmas), counts + 0.5)
    found /= 1 + np.bincount(lexicon.lemma_of, counts)[:, None].astype(np.float32) / 150  # common words say less
    return arrays | {"words": quantise(found)}


def compile_example_vectors(
    lexicon: Lexicon, senses: np.ndarray, numbers: np.ndarray, vectors: np.ndarray, users: np.ndarray
) -> Arrays:
    """Each sense's mean example, that of the user's alone, and the examples that it keeps, the user's first."""
    useful = np.flatnonzero(lexicon.ambiguous[senses] & vectors.any(axis=1))
    order = useful[np.lexsort((scattered(numbers[useful]), ~users[useful], senses[useful]))]
    kept = order[(place_in_group(senses[order]) < KEPT) | users[order]]
    arrays = {
        "vectors": vectors[kept],
        "numbers": numbers[kept],
        "at": offsets(np.bincount(senses[kept], minlength=len(lexicon.synset))),
    }
    for name, chosen in (("means", order), ("taught", order[users[order]])):
        attested, groups, counts = np.unique(senses[chosen], return_inverse=True, return_counts=True)
        rows = np.zeros(len(lexicon.synset), np.int32)  # row 0 holds zeros
        rows[attested] = np.arange(1, len(attested) + 1)
        means = quantise(_means(groups + 1, vectors[chosen], len(attested) + 1))
        arrays |= {name: means, f"{name}.rows": rows, f"{name}.counts": np.pad(counts, (1, 0))}
    return arrays
