"""Timing inside a warm process. Reading the input and the first call are left out."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

Row = dict[str, Any]


def read(file: str) -> Iterator[Row]:
    with Path(file).open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def _time(work: Callable[[Any], object], item: Any) -> float:
    start = perf_counter()
    work(item)
    return perf_counter() - start


def latency(work: Callable[[Any], object], items: Sequence[Any]) -> Row:
    _, *times = (_time(work, item) for item in items)
    return {"seconds": median(times), "slowest": max(times)}


def throughput(work: Callable[[list[Row]], object], file: str, seconds: float, batch: int = 64) -> Row:
    """Works through the file's batches until it ends, or one more would overrun the time."""
    work(list(islice(read(file), 4)))
    items, spent, last, words = read(file), 0.0, 0.0, 0
    while spent + last <= seconds and (some := list(islice(items, batch))):
        last = _time(work, some)
        spent += last
        words += sum(len(item["text"].split()) for item in some)
    return {"seconds": spent, "words": words}


def interface(
    one: Callable[[str], object], many: Callable[[list[str]], object], short: str, paragraphs: str, seconds: float
) -> Row:
    """One way to tag, on each size of text."""
    sizes = {size: latency(one, texts) for size, texts in next(read(short)).items()}
    stream = throughput(lambda some: many([item["text"] for item in some]), paragraphs, seconds)
    return {"parts": sizes | {"stream": stream}}
