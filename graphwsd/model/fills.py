"""Which nouns fill which slots in a corpus. Both papers' methods learn from that."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from graphwsd.arrays import Arrays, Strings, ragged, strings
from graphwsd.model.steps import step

if TYPE_CHECKING:
    from graphwsd.graph.client import Graph
    from graphwsd.graph.sources import Source


@step("fills", each="sources")
def read_fills(source: "Source", graph: "Graph") -> Arrays:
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
