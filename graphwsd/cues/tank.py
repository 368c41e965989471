"""SENSE's tank of untagged verb-noun patterns, and its proportions in bulk.

cypher/analogy/proportions.cypher defines the proportions. Their summed weight factorises, so here it is a
sparse product: a noun's slots, weighted by their verbs, times the slots' nouns.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from graphwsd.model.arrays import Arrays, Strings, offsets, pair, rows_of, strings
from graphwsd.text.collocations import is_argument

_CHUNK = 64  # rows of similarities that are dense at once


def entropy(patterns: np.ndarray) -> np.ndarray:
    """H(w), from the number of distinct patterns that hold the word."""
    return np.log2(1 + patterns)


def compile_tank(fills: Iterable[tuple[str, Sequence[str]]]) -> Arrays:
    """From slot ids with their nouns. A pattern counts once, however many corpora have it."""
    classes: dict[tuple[str, str], set[str]] = {}
    for slot, own in fills:
        _, pos, relation, verb = slot.split("|", 3)
        if pos == "v" and is_argument(relation):
            classes.setdefault((verb, relation), set()).update(own)
    slots = sorted(classes)
    nouns = {noun: at for at, noun in enumerate(sorted(set().union(*classes.values())))}
    verbs = {verb: at for at, verb in enumerate(dict.fromkeys(verb for verb, _ in slots))}
    slot_verbs = np.array([verbs[verb] for verb, _ in slots], np.int32)
    members = np.array([nouns[noun] for slot in slots for noun in sorted(classes[slot])], np.int32)
    sizes = np.array([len(classes[slot]) for slot in slots], np.int64)
    in_nouns = np.bincount(members, minlength=len(nouns))
    return {
        "slot_verbs": slot_verbs,
        "slot_weights": 1 / entropy(np.bincount(slot_verbs, sizes)[slot_verbs]),
        "noun_weights": 1 / entropy(in_nouns),
        "members": members,
        "members.at": offsets(sizes).astype(np.int32),
        "slots": (np.sort(pair(members, np.repeat(np.arange(len(slots)), sizes))) & 0xFFFFFFFF).astype(np.int32),
        "slots.at": offsets(in_nouns),
        **strings("nouns", nouns),
        **strings("verbs", verbs),
        **strings("relations", (relation for _, relation in slots)),
    }


class Tank:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.nouns, self._verbs = Strings(arrays, "nouns").places(), Strings(arrays, "verbs").places()
        self.noun_weights = arrays["noun_weights"]

    @cached_property
    def _classes(self) -> Any:
        from scipy import sparse

        members, at = self._arrays["members"], self._arrays["members.at"]
        return sparse.csr_array((np.ones(len(members)), members, at), (len(at) - 1, len(self.nouns)))

    def _pivots(self, verbs: Sequence[str], nouns: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """The slots of each noun, less those of the verb beside it: the pivot is another verb."""
        inputs, places = rows_of(self._arrays["slots.at"], np.array(nouns, np.int64))
        slots = self._arrays["slots"][places]
        other = self._arrays["slot_verbs"][slots] != np.array([self._verbs.get(verb, -1) for verb in verbs])[inputs]
        return inputs[other], slots[other]

    def similarities(self, verbs: Sequence[str], nouns: Sequence[int]) -> Iterator[np.ndarray]:
        """For each input pattern, the summed weight of the pivots that its noun shares with every other."""
        from scipy import sparse

        for start in range(0, len(nouns), _CHUNK):
            own = nouns[start : start + _CHUNK]
            inputs, slots = self._pivots(verbs[start : start + _CHUNK], own)
            at = offsets(np.bincount(inputs, minlength=len(own))).astype(np.int32)
            pivots = sparse.csr_array(
                (self._arrays["slot_weights"][slots], slots, at), (len(own), self._classes.shape[0])
            )
            shared = (pivots @ self._classes).toarray()
            shared[np.arange(len(own)), own] = 0  # the two nouns differ
            yield from shared

    def heaviest_pivot(self, verb: str, noun: int, other: int) -> tuple[str, str]:
        """The verb and relation of the best slot that two nouns share."""
        inputs, slots = self._pivots([verb, verb], [noun, other])
        shared = np.intersect1d(slots[inputs == 0], slots[inputs == 1])
        slot = shared[self._arrays["slot_weights"][shared].argmax()]
        return Strings(self._arrays, "verbs")[self._arrays["slot_verbs"][slot]], Strings(self._arrays, "relations")[
            slot
        ]

    def noun_name(self, noun: int) -> str:
        return Strings(self._arrays, "nouns")[noun]
