"""One result for each document of a stream, however their blocks are batched."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from graphwsd.analysis.block import batches
from graphwsd.records import TaggedSentence

D = TypeVar("D")
B = TypeVar("B")
Tagged = list[TaggedSentence]


def by_document(
    documents: Iterable[tuple[D, list[B]]],
    size: Callable[[B], int],
    tag: Callable[[Iterator[list[B]]], Iterable[list[Tagged]]],
) -> Iterator[tuple[D, Tagged]]:
    """Each document with the sentences of its blocks, of which it has one or more. `tag` takes them in batches."""
    owed: deque[tuple[D, int]] = deque()

    def blocks() -> Iterator[B]:
        for document, own in documents:
            owed.append((document, len(own)))
            yield from own

    tagged = chain.from_iterable(tag(batches(blocks(), size)))
    for first in tagged:
        document, count = owed.popleft()
        yield document, list(chain(first, *islice(tagged, count - 1)))
