"""The prose among HTML's elements. Markdown, which may hold any HTML, is read through it too."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.formats.html import elements
from graphwsd.formats.html.elements import Kind
from graphwsd.formats.html.paragraph import Paragraph
from graphwsd.formats.html.tags import tags
from graphwsd.formats.pieces import Piece, unescaped
from graphwsd.formats.prose import Prose

_END_TAG = re.compile(r"</([A-Za-z][\w:-]{0,40})")
_LINE = re.compile(r"(?P<text>[^\r\n]*+)(?P<end>\r\n?|\n)?")
_PLAIN_WORD = re.compile(r"""["'“‘(]?[^\W\d_]+(?:['’-][^\W\d_]+){0,3}["'”’)]?[.,;:!?]?["'”’)]?""")
_NEARLY_ALL = 0.75
_SAMPLE_CHARACTERS = 100_000


class _Element(NamedTuple):
    name: str
    kind: Kind


class HtmlProse:
    """Takes a document's tags and text in order, and fills `prose`.

    Text in a typewriter's face is taken for code, unless `typed_is_prose`.
    """

    def __init__(self, source: str, file: str, typed_is_prose: bool = False) -> None:
        if source.count("<") + source.count("&") > limits.HTML_MARKS:
            raise InputError(f"{file} has more than {limits.HTML_MARKS:,} tags and entities. Split it.")
        self.prose = Prose(source)
        self.heading = ""  # the first <h1>
        self._file, self._typed_is_prose = file, typed_is_prose
        self._last_end_tags = {found[1].lower(): found.start() for found in _END_TAG.finditer(source)}
        self._open: list[_Element] = []
        self._depths: dict[str | Kind, list[int]] = defaultdict(list)  # where in `_open` each name and kind is
        self._paragraph = Paragraph()
        self._typed: list[str] = []  # what has been taken for code

    def _is_ended(self, name: str, at: int) -> bool:
        """Whether an end tag with this name stands anywhere after `at`."""
        return self._last_end_tags.get(name, -1) >= at

    def tag(self, name: str, attributes: dict[str, str] | None, at: int) -> None:
        """A start tag or, without attributes, an end tag."""
        if name == "br":
            self.end_line()
        elif attributes is None:
            self._close(name)
        else:
            self._start(name, attributes, at)

    def html(self, text: str, start: int) -> None:
        for tag in tags(text, self._file):
            if tag.name:
                self.tag(tag.name, tag.attributes, start + tag.start)
            else:
                self.text(text[tag.start : tag.end], start + tag.start)

    def _start(self, name: str, attributes: dict[str, str], at: int) -> None:
        if name in elements.BLOCKS:
            self._close_nearby(["p"] if self._is_ended("pre", at) else ["p", "pre"], elements.ENCLOSURES)
            self._end_paragraph()
        if name in elements.ENDED_BY:
            self._close_nearby(*elements.ENDED_BY[name])
        if name in elements.VOID:
            if name != "wbr":
                self._paragraph.gap()
            return
        kind = elements.kind_of(name, attributes)
        if name == "footer" and self._innermost(elements.SECTIONS) < 0:
            kind = Kind.OMITTED
        if not (name in elements.NEED_NO_END or self._is_ended(name, at)):
            kind = Kind.PROSE  # or else one forgotten end tag would hide the rest of the page
        if name == "a" and not self._depths[Kind.OMITTED]:
            self._paragraph.link(attributes)
        # Old pages leave thousands of <font> tags open. Those that change nothing are not counted.
        if kind is not Kind.PROSE or name in elements.BLOCKS or name in elements.ENCLOSURES or self._depths.get(name):
            if len(self._open) == limits.HTML_DEPTH:
                raise InputError(f"{self._file}: elements are nested more than {limits.HTML_DEPTH:,} deep. Close them.")
            self._depths[name].append(len(self._open))
            self._depths[kind].append(len(self._open))
            self._open.append(_Element(name, kind))

    def _innermost(self, names: Iterable[str]) -> int:
        return max([depths[-1] for name in names if (depths := self._depths.get(name))], default=-1)

    def _close_nearby(self, names: Iterable[str], enclosures: Iterable[str]) -> None:
        while (depth := self._innermost(names)) >= 0 and depth > self._innermost(enclosures):
            self._close_from(depth)

    def _close(self, name: str) -> None:
        if name == "a":
            self._paragraph.link(None)
        elif name == "del":  # its replacement follows
            self._paragraph.gap()
        if (depth := self._innermost(elements.HEADINGS if name in elements.HEADINGS else [name])) >= 0:
            self._close_from(depth)
        elif name in elements.BLOCKS:
            self._end_paragraph()

    def _close_from(self, depth: int) -> None:
        while len(self._open) > depth:
            name, kind = self._open[-1]
            if name in elements.BLOCKS:
                self._end_paragraph()
            self._open.pop()
            self._depths[name].pop()
            self._depths[kind].pop()
            if kind is Kind.OMITTED and name not in ("rp", "rt"):
                self._paragraph.gap()
            elif kind is Kind.RAISED:
                self._paragraph.end_superscript()

    def text(self, text: str, start: int) -> None:
        """Text as HTML writes it, with entities."""
        if not self._depths[Kind.OMITTED]:
            for piece in unescaped(text, start):
                self.add(piece)

    def add(self, piece: Piece) -> None:
        if self._depths[Kind.OMITTED]:
            return
        is_preformatted = bool(self._depths[Kind.PREFORMATTED])
        if (is_preformatted or self._depths[Kind.CODE]) and not self._typed_is_prose:
            self._typed.append(piece.text)
            if not is_preformatted:
                self._keep(piece._replace(code=True))
        elif is_preformatted:
            for line in _LINE.finditer(piece.text):
                self._keep(piece.part(*line.span("text")))
                if line["end"]:
                    self.end_line()
        else:
            self._keep(piece)

    def _keep(self, piece: Piece) -> None:
        if self._paragraph.size == limits.PARAGRAPH_PIECES:
            raise InputError(
                f"{self._file}: a paragraph has more than {limits.PARAGRAPH_PIECES:,} marks and lines. Split it."
            )
        self._paragraph.add(piece, is_raised=bool(self._depths[Kind.RAISED]))

    def end_line(self) -> None:
        """Two in a row end the paragraph."""
        if not self._depths[Kind.OMITTED] and not self._paragraph.end_line():
            self._end_paragraph()

    def _end_paragraph(self) -> None:
        if self._depths[Kind.OMITTED]:
            return
        if self._paragraph.size:
            self._paragraph.write(self.prose)
            if self._depths["h1"] and not self.heading:
                self.heading = self._paragraph.text()
        self._paragraph = Paragraph()

    def finish(self) -> None:
        self._close_from(0)
        self._end_paragraph()

    def is_typescript(self) -> bool:
        """Whether the page is prose in a typewriter's face, as a saved text file or an archived e-mail is."""
        typed = "".join(self._typed)
        if len(typed) <= _NEARLY_ALL * (len(typed) + len(self.prose)):
            return False
        words = [word for word in typed[:_SAMPLE_CHARACTERS].split() if word.strip(">-*")]  # no quote marks or bullets
        return sum(bool(_PLAIN_WORD.fullmatch(word)) for word in words) > _NEARLY_ALL * len(words)
