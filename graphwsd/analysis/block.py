"""The unit of context, of batching and of parallel work."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from graphwsd.analysis.sentence import Mark

if TYPE_CHECKING:
    from graphwsd.formats.conllu import ConlluSentence

BLOCK_WORDS = 2000

T = TypeVar("T")


class Split(NamedTuple):
    """A sentence that came as tokens."""

    start: int  # in the document
    tokens: list[str]
    marks: list[Mark]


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
