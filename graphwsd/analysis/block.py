"""The unit of context, of batching and of parallel work."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from graphwsd.analysis.sentence import Mark
from graphwsd.analysis.typography import Spelled, detokenise

if TYPE_CHECKING:
    from graphwsd.formats.conllu import ConlluSentence

BLOCK_WORDS = 2000

T = TypeVar("T")


class Split(NamedTuple):
    """A sentence that came as tokens."""

    start: int  # in the document
    tokens: list[str]
    marks: list[Mark] | None = None  # the only words to tag, if the file names them
    text: str = ""  # the tokens with the file's own spacing, if it gives any

    def spelled(self) -> Spelled:
        if not self.text:
            return detokenise(self.tokens)
        end = 0
        spans = [(start := self.text.index(token, end), end := start + len(token)) for token in self.tokens]
        return self.text, spans


class Origin(NamedTuple):
    """Where a block's text is in its file, which has markup around it.

    Piece i of the document's text, from `at[i]` to `at[i + 1]`, is written from `starts[i]` to `ends[i]`.
    """

    written: str  # the block's share of the file's characters
    at: Sequence[int]
    starts: Sequence[int]
    ends: Sequence[int]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """A span of the document's text as one of the file."""
        return self._character(start)[0], self._character(end - 1)[1]

    def _character(self, at: int) -> tuple[int, int]:
        piece = bisect_right(self.at, at) - 1
        start, end = self.starts[piece], self.ends[piece]
        if end - start != self.at[piece + 1] - self.at[piece]:  # spelled otherwise, as an entity is
            return start, end
        return start + at - self.at[piece], start + at - self.at[piece] + 1


@dataclass(slots=True)
class Block:
    """About 2,000 words of one document, as `text`, `split` or `parsed`. An empty document has none."""

    doc: str
    file: str  # for messages
    metadata: dict[str, Any] = field(default_factory=dict)
    first: bool = True  # it opens its document
    start: int = 0  # of `text` in the document
    text: str = ""
    split: list[Split] = field(default_factory=list)
    parsed: list["ConlluSentence"] = field(default_factory=list)
    size: int = 0  # in words, roughly
    code: Sequence[tuple[int, int]] = ()  # spans of `text` that stand in a sentence and are no words of it
    origin: Origin | None = None  # None if spans index `text` itself
    foreign: str = ""  # the code of the language that it seems to be in, if English was assumed and it is not that

    def following(self) -> "Block":
        """The next block of the same document, still empty."""
        return Block(self.doc, self.file, self.metadata, first=False)


def batches(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """The items in lists of about a block's size. `size` gives an item's number of words."""
    batch, words = [], 0
    for item in items:
        batch.append(item)
        words += size(item) + 1
        if words >= BLOCK_WORDS:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


def documents_of(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """The blocks of each document."""
    document: list[Block] = []
    for block in blocks:
        if block.first and document:
            yield document
            document = []
        document.append(block)
    if document:
        yield document


def indexed_text(document: Sequence[Block]) -> str:
    """The text that a document's spans index."""
    split = [one.spelled()[0] for block in document for one in block.split]
    parsed = [one.text for block in document for one in block.parsed]
    return " ".join(split + parsed) or "".join(one.origin.written if one.origin else one.text for one in document)
