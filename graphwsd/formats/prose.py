"""The running text that a reader of HTML, PDF or another marked-up format finds, and the blocks that it makes."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any

from graphwsd.analysis.block import Block, Origin
from graphwsd.files import encodable, name_of
from graphwsd.formats.plain import cut

_SPACE, _LINE_END, _PARAGRAPH_END = " ", "\n", "\n\n"
_RUN = re.compile(r"[^ \t\n\r\f]++(?: [^ \t\n\r\f]++)*+")  # words with single spaces between them


class Prose:
    """One document. A reader adds its text piece by piece, and says where lines and paragraphs end.

    Spans index `source`, the file's own characters, if that is given. Otherwise they index the added text.
    """

    def __init__(self, source: str | None = None) -> None:
        self._source = source
        self._parts: list[str] = []
        self._size = 0
        self._gap = ""  # what is to stand before the next piece
        self._at, self._starts, self._ends = array("q"), array("q"), array("q")  # as in Origin
        self._code: list[tuple[int, int]] = []

    def __len__(self) -> int:
        return self._size

    def add(self, text: str, start: int = 0, end: int | None = None, *, code: bool = False) -> None:
        """Any run of spaces and line breaks becomes one space. Nothing is put between two pieces.

        The text stands in the source from `start`. Give `end` only where the source spells it otherwise, as with an
        entity. `code` is a command, an address or the like inside a sentence: it stays there, and is never tagged.
        """
        last = 0
        for run in _RUN.finditer(text):
            if run.start() > last:
                self.space()
            if self._gap and self._size:
                self._append(self._gap, self._ends[-1], self._ends[-1])
            self._gap, last = "", run.end()
            if code:
                goes_on = self._code and self._code[-1][1] == self._size
                self._code.append((self._code.pop()[0] if goes_on else self._size, self._size + len(run[0])))
            self._append(run[0], *((start + run.start(), start + last) if end is None else (start, end)))
        if last < len(text):
            self.space()

    def space(self) -> None:
        self._gap = self._gap or _SPACE

    def end_line(self) -> None:
        """As in plain text, this ends a sentence only in a list or after a heading, and may divide a word."""
        self._gap = max(self._gap, _LINE_END, key=lambda gap: gap.count("\n"))

    def end_paragraph(self) -> None:
        self._gap = _PARAGRAPH_END

    def _append(self, text: str, start: int, end: int) -> None:
        self._at.append(self._size)
        self._starts.append(start)
        self._ends.append(end)
        self._parts.append(text)
        self._size += len(text)

    def blocks(self, path: str, metadata: dict[str, Any] | None = None) -> Iterator[Block]:
        """The file as one document."""
        self._at.append(self._size)
        written = 0  # the characters of the source that earlier blocks stand for
        for block in cut([encodable("".join(self._parts))], Block(name_of(path), name_of(path), metadata or {})):
            start, end = block.start, block.start + len(block.text)
            first, last = bisect_right(self._code, start, key=lambda span: span[1]), bisect_left(self._code, (end, 0))
            block.code = [(max(a, start) - start, min(b, end) - start) for a, b in self._code[first:last]]
            if self._source is not None:
                first, last = max(bisect_right(self._at, start) - 1, 0), bisect_left(self._at, end)
                origin = Origin("", self._at[first : last + 1], self._starts[first:last], self._ends[first:last])
                upto = max(written, origin.span(end - 1, end)[1]) if end < self._size else len(self._source)
                block.origin, written = origin._replace(written=self._source[written:upto]), upto
            yield block
