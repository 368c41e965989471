"""Conceptual density (Basili, Cammisa and Zanzotto, 2004): Eq. 1 to 3 and the greedy cover."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple


class Node(NamedTuple):
    name: str
    area: int
    branching: float


class Generalization(NamedTuple):
    synset: int
    density: float
    covers: list[str]


@dataclass
class Coverage:
    """For each noun, the synsets that generalize it, each with the noun's senses below it."""

    nodes: Mapping[int, Node] | Sequence[Node]  # of two that are equally dense, the lower number wins
    above: Mapping[str, Mapping[int, Sequence[str]]]

    @classmethod
    def of_rows(cls, rows: Iterable[Mapping[str, Any]]) -> "Coverage":
        """From the rows of density/coverage."""
        nodes: list[Node] = []
        above: dict[str, dict[int, list[str]]] = {}
        for row in sorted(rows, key=lambda row: row["offset"] or row["name"]):
            for word, key in sorted(row["senses"]):
                above.setdefault(word, {}).setdefault(len(nodes), []).append(key)
            nodes.append(Node(row["name"], row["area"], row["branching"]))
        return cls(nodes, above)


def height(nouns: int, branching: float) -> int:
    """Eq. 2: the depth of a tree that could hold the nouns. Powers are exact where logarithms are not."""
    if branching == 1:
        return nouns
    depth = 0
    while branching ** (depth + 1) <= nouns:
        depth += 1
    return depth


@lru_cache(maxsize=1 << 16)
def conceptual_density(nouns: int, branching: float, area: int) -> float:
    """Eq. 1."""
    return sum(branching**level for level in range(height(nouns, branching) + 1)) / area


def greedy_cover(words: Iterable[str], coverage: Coverage) -> list[Generalization]:
    """The densest synsets that generalize two words or more, each taken while it adds a word."""
    covered = defaultdict(list)
    left = set(words) & coverage.above.keys()
    for word in sorted(left):
        for synset in coverage.above[word]:
            covered[synset].append(word)
    ranked = sorted(
        (
            -conceptual_density(len(nouns), coverage.nodes[synset].branching, coverage.nodes[synset].area),
            synset,
        )
        for synset, nouns in covered.items()
        if len(nouns) > 1
    )
    chosen = []
    for density, synset in ranked:
        if not left.isdisjoint(covered[synset]):
            left.difference_update(covered[synset])
            chosen.append(Generalization(synset, -density, covered[synset]))
    return chosen


def lexical_probabilities(word: str, chosen: Iterable[Generalization], coverage: Coverage) -> dict[str, float]:
    """Eq. 3: p(l|w,r), for the senses that a chosen synset generalizes."""
    scores: dict[str, float] = defaultdict(float)
    above = coverage.above.get(word, {})
    for synset, density, _ in chosen:
        for key in above.get(synset, ()):
            scores[key] += density
    total = sum(scores.values())
    return {key: score / total for key, score in scores.items()}
