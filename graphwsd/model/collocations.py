"""Which nouns fill which slots in a corpus, which both papers' methods learn from, and SENSE's tank of those.

cypher/analogy/proportions.cypher defines the proportions. Their summed weight factorises, so here it is a
sparse product: a noun's slots, weighted by their verbs, times the slots' nouns.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from graphwsd.analysis.syntax import is_argument, slot_of
from graphwsd.arrays import Arrays, Strings, offsets, pair, ragged, strings
from graphwsd.graph.sources import Source
from graphwsd.model.steps import step

if TYPE_CHECKING:
    from graphwsd.graph.client import Graph


@step("fills", each="sources")
def read_fills(source: Source, graph: "Graph") -> Arrays:
    rows = sorted(map(tuple, graph.stream("text/fills", corpus=source.name)))
    return {
        **strings("slots", (slot for slot, _, _ in rows)),
        **strings("nouns", (noun for _, nouns, _ in rows for noun in nouns)),
        **ragged("counts", [counts for _, _, counts in rows]),
    }


def slots_of(fills: Iterable[Arrays]) -> Iterator[tuple[str, list[str], list[int]]]:
    for arrays in fills:
        nouns, counts, at = Strings(arrays, "nouns").all(), arrays["counts"].tolist(), arrays["counts.at"].tolist()
        for slot, start, end in zip(Strings(arrays, "slots").all(), at, at[1:], strict=False):
            yield slot, nouns[start:end], counts[start:end]


def entropy(patterns: np.ndarray) -> np.ndarray:
    """H(w), from the number of distinct patterns that hold the word."""
    return np.log2(1 + patterns)


@step("tank")
def compile_tank(fills: list[Arrays]) -> Arrays:
    """A pattern counts once, however many corpora have it."""
    classes: dict[tuple[str, str], set[str]] = {}
    for slot, own, _ in slots_of(fills):
        (verb, pos), relation = slot_of(slot)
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
        self._noun_weights, self._sizes = arrays["noun_weights"], np.diff(arrays["members.at"])

    @cached_property
    def _classes(self) -> list[bytes]:
        """Each slot's nouns, as bytes because those are joined much faster than arrays."""
        members = self._arrays["members"].astype(np.intp)
        return [members[start:end].tobytes() for start, end in pairwise(self._arrays["members.at"].tolist())]

    def _pivots(self, verb: str, noun: int) -> np.ndarray:
        """The slots of a noun, less those of the verb beside it: the pivot is another verb."""
        at = self._arrays["slots.at"]
        slots = self._arrays["slots"][at[noun] : at[noun + 1]].astype(np.intp)
        return slots[self._arrays["slot_verbs"][slots] != self._verbs.get(verb, -1)]

    def weights(self, verb: str, noun: int, others: np.ndarray) -> np.ndarray:
        """For each of the other nouns, the summed weight of its proportions with an input pattern."""
        slots, classes = self._pivots(verb, noun), self._classes
        members = np.frombuffer(b"".join([classes[slot] for slot in slots.tolist()]), np.intp)
        shared = np.bincount(members, self._arrays["slot_weights"][slots].repeat(self._sizes[slots]), len(self.nouns))
        shared[noun] = 0  # the two nouns differ
        return shared[others] * self._noun_weights[others]

    def heaviest_pivot(self, verb: str, noun: int, other: int) -> tuple[str, str]:
        """The verb and relation of the best slot that two nouns share."""
        shared = np.intersect1d(self._pivots(verb, noun), self._pivots(verb, other))
        slot = shared[self._arrays["slot_weights"][shared].argmax()]
        verbs, relations = Strings(self._arrays, "verbs"), Strings(self._arrays, "relations")
        return verbs[self._arrays["slot_verbs"][slot]], relations[slot]

    def noun_name(self, noun: int) -> str:
        return Strings(self._arrays, "nouns")[noun]
