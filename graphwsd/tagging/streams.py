"""Streams of documents: whatever callers pass as one, and one result for each however blocks are batched."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, TypeVar

from graphwsd.analysis.block import batches
from graphwsd.document import Document
from graphwsd.errors import InputError
from graphwsd.records import TaggedSentence

D = TypeVar("D")
B = TypeVar("B")
Tagged = list[TaggedSentence]

Item = str | tuple[str | None, Any] | Mapping[str, Any] | None
_ITEMS = 'strings, (text, id) tuples, or dicts with "text" and "id"'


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


def untagged(items: Iterable[Item]) -> Iterator[Document]:
    if isinstance(items, str | bytes):
        raise InputError("tag_many takes a list or stream of texts. Pass one text to tag, or put it in a list.")
    if isinstance(items, Mapping) or hasattr(items, "columns") or not isinstance(items, Iterable):
        raise InputError(
            f"tag_many takes {_ITEMS}, not one {type(items).__name__}. For texts with ids, pass zip(texts, ids)."
        )
    return (_document(number, item) for number, item in enumerate(items))


def _document(number: int, item: Any) -> Document:
    text, id, metadata = item, number, {}
    if isinstance(item, tuple) and len(item) == 2:
        text, id = item
    elif isinstance(item, Mapping) and "text" in item:
        metadata = dict(item)
        text, id = metadata.pop("text"), metadata.pop("id", number)
    if text is None or (isinstance(text, float) and text != text) or type(text).__name__ == "NAType":
        text = ""  # an empty cell, as JSON and pandas give it
    if not isinstance(text, str):
        raise InputError(
            f"Item {number} has {type(text).__name__} where a text is wanted. "
            f"Pass {_ITEMS}; a list of words goes to tag_tokens."
        )
    return Document(id, text, [], metadata)
