"""One correction at a time, added and taken back in a warm process, as a page would do it."""

from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.probes.timing import Row
from graphwsd.graph.client import Graph
from graphwsd.loaders.annotations import take_back
from graphwsd.loaders.examples import load_examples


def one_by_one(name: str, tables: list[str]) -> Row:
    """Each table holds one row. The first also warms the parser and the server's plans."""
    added, taken = [], []
    with Graph() as graph:
        for table in tables:
            start = perf_counter()
            load_examples(graph, [Path(table)], name, append=True)
            middle = perf_counter()
            take_back(graph, name, 1)
            added.append(middle - start)
            taken.append(perf_counter() - middle)
    parts = {"add one": added[1:], "take one back": taken[1:]}
    return {"parts": {part: {"seconds": median(own), "slowest": max(own)} for part, own in parts.items()}}
