"""Tags any amount of input in order: as one result a document, or as text that is rendered where it was tagged."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from graphwsd.analysis.block import Block, batches
from graphwsd.formats.registry import OUTPUT_FORMATS
from graphwsd.progress import bar
from graphwsd.records import TaggedSentence
from graphwsd.tagging.config import EngineConfig
from graphwsd.tagging.engine import shared_engine
from graphwsd.workers import Workers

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


def rendered(
    config: EngineConfig, blocks: Iterable[Block], format: str, workers: Workers, live: bool = False
) -> Iterator[str]:
    """The output in parts. With `live`, no document waits for the next to arrive."""
    blocks = config.parser.announced(blocks)
    tasks = ([block] for block in blocks) if live else batches(blocks, lambda block: block.size)
    head = OUTPUT_FORMATS[format].head  # held back, so that input which is refused at once prints nothing
    with bar("tagging", "words") as progress:
        for text, words in workers.map(partial(_render, config, format), tasks):
            progress.clear()
            yield head + text
            head = ""
            progress.update(words)
    yield head + OUTPUT_FORMATS[format].tail


def _render(config: EngineConfig, format: str, blocks: list[Block]) -> tuple[str, int]:
    tagged = shared_engine(config).tag_blocks(blocks)
    text = "".join(OUTPUT_FORMATS[format].render(own, block.first) for own, block in zip(tagged, blocks, strict=True))
    return text, sum(len(one.sentence.words) for own in tagged for one in own)
