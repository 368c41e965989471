"""The unit of context, of batching and of parallel work."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from graphwsd.text.sentence import Mark

BLOCK_WORDS = 2000


class Split(NamedTuple):
    """A sentence that came as tokens."""

    start: int  # in the document
    tokens: list[str]
    marks: list[Mark]


class Parsed(NamedTuple):
    """A sentence that came as CoNLL-U."""

    start: int  # in the document
    text: str
    line: int  # of the first of `lines`
    lines: str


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
    parsed: list[Parsed] = field(default_factory=list)
    size: int = 0  # in words, roughly

    def following(self) -> "Block":
        """The next block of the same document, still empty."""
        return Block(self.doc, self.file, self.metadata, first=False)
