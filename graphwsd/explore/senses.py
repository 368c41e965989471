"""A word's senses, and how its uses divide among them."""

from collections import Counter
from typing import Any

from graphwsd.explore.names import find_senses
from graphwsd.explore.rows import Row
from graphwsd.explore.scope import Names, Scope, group_of, group_order, scope_of
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET

SEEDS = 8


def senses(
    graph: Graph, word: str, *, corpus: Names = (), where: Names = (), by: str | None = None, lexicon: str = WORDNET
) -> list[Row]:
    """Each sense with its use in each corpus, and with `by` in each group of documents."""

    def read() -> list[Row]:
        scope = scope_of(graph, lexicon, corpus, where)
        found = find_senses(scope, word, every_reading=True)
        details = {row["sense"]: row for row in scope.read("details", keys=[s["sense"] for s in found], seeds=SEEDS)}
        for sense, uses in zip(found, _uses(scope, found, "corpus", "corpus"), strict=True):
            sense |= details[sense["sense"]] | {"corpora": uses}
        if by is not None:
            scope.values(by)
            for sense, uses in zip(found, _uses(scope, found, by, "group"), strict=True):
                sense["groups"] = uses
        return found

    return graph.consistently(read)


def _uses(scope: Scope, found: list[Row], field: str, label: str) -> list[list[Row]]:
    """For each sense and group: its count, its share of its word's uses in that part of speech, and its rate."""
    group: Any = str if field == "corpus" else group_of
    sizes: Counter[Any] = Counter()
    for row in scope.read("sizes", field=field):
        sizes[group(row["value"])] += row["words"]
    counts: Counter[tuple[Any, ...]] = Counter()
    for row in scope.read("counts", field=field, words=sorted({(sense["lemma"], sense["pos"]) for sense in found})):
        counts[group(row["value"]), row["sense"]] += row["count"]
        counts[group(row["value"]), row["lemma"], row["pos"]] += row["count"]
    groups = sorted(sizes, key=scope.names.index if field == "corpus" else group_order)

    def use(sense: Row, group: Any) -> Row:
        count, total, words = counts[group, sense["sense"]], counts[group, sense["lemma"], sense["pos"]], sizes[group]
        share, rate = round(count / total, 4) if total else None, round(count / words * 1e6, 2) if words else None
        return {label: group, "count": count, "share": share, "per_million": rate, "words": words}

    return [[use(sense, group) for group in groups] for sense in found]
