"""The prose among HTML's elements. Markdown, which may hold any HTML, is read through it too."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from graphwsd.errors import InputError
from graphwsd.formats import html_elements as elements
from graphwsd.formats.html_elements import Kind
from graphwsd.formats.html_tags import tags
from graphwsd.formats.pieces import Piece, add_pieces, joined, unescaped, with_addresses
from graphwsd.formats.prose import Prose

HTML_DEPTH = 10_000
HTML_MARKS = 4_000_000  # tags and entities

_END_TAG = re.compile(r"</([A-Za-z][\w:-]{0,40})")
_LINE = re.compile(r"(?P<text>[^\r\n]*+)(?P<end>\r\n?|\n)?")
_LINK_SIGN = re.compile(r"\s*+(?:[¶§#🔗↩↑^\ue000-\uf8ff][\ufe0e\ufe0f]?|\[[0-9]{1,3}\])\s*")  # or a footnote's mark
_NOTE_MARK = re.compile(r"(?:\[[^\[\]]{1,40}\]|[0-9]|\b(?:[a-z]|[ivx]{2,5})\b|[\W_])*+")
_HAS_POWER = re.compile(r"(?:[0-9]|(?<![\w'’])(?:[A-Za-z]|[ckm]m|ft))$")
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_PAGE_TURNS = frozenset(["next", "prev", "previous", "up"])
_LABEL_WORDS = 6  # the most around the links in "Next: ..., Previous: ..., Up: ..."
_LONGEST_ADDRESS = 2000  # a data: URI may have millions of characters
_WORD = re.compile(r"[^\W_]+")


class _Element(NamedTuple):
    name: str
    kind: Kind


class HtmlProse:
    """Takes a document's tags and text in order, and fills `prose`.

    Text in a typewriter's face is code, and gathers in `typed`, unless `typed_is_prose`.
    """

    def __init__(self, source: str, file: str, typed_is_prose: bool = False) -> None:
        if source.count("<") + source.count("&") > HTML_MARKS:
            raise InputError(f"{file} has more than {HTML_MARKS:,} tags and entities. Split it.")
        self.prose = Prose(source)
        self.typed: list[str] = []
        self.heading = ""  # the first <h1>
        self._file, self._typed_is_prose = file, typed_is_prose
        self._last_end_tags = {found[1].lower(): found.start() for found in _END_TAG.finditer(source)}
        self._open: list[_Element] = []
        self._depths: dict[str | Kind, list[int]] = defaultdict(list)  # where in `_open` each name and kind is
        self._lines: list[list[Piece]] = [[]]  # of the paragraph so far
        self._raised: list[Piece] = []  # of the superscript so far
        self._apart = False  # something is left out here, and no word runs across it
        self._link: str | None = None  # where the open link leads
        self._turns_page, self._unlinked = False, 0  # whether the paragraph links to the next page, and its other words

    def is_ended(self, name: str, at: int) -> bool:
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
            self._close_nearby(["p"], elements.ENCLOSURES)
            if not (self._typed_is_prose and name == "pre"):
                self._end_paragraph()
        if name in elements.ENDED_BY:
            self._close_nearby(*elements.ENDED_BY[name])
        if name in elements.VOID:
            self._apart |= name != "wbr"
            return
        kind = elements.kind_of(name, attributes)
        if name == "footer" and self._innermost(elements.SECTIONS) < 0:
            kind = Kind.OMITTED
        if not (name in elements.NEED_NO_END or self.is_ended(name, at)):
            kind = Kind.PROSE  # or else one forgotten end tag would hide the rest of the page
        if name == "a" and not self._depths[Kind.OMITTED]:
            self._link = attributes["href"][:_LONGEST_ADDRESS] if "href" in attributes else None
            self._turns_page |= attributes.get("rel", "").lower() in _PAGE_TURNS
        # Old pages leave thousands of <font> tags open. Those that change nothing are not counted.
        if kind is not Kind.PROSE or name in elements.BLOCKS or name in elements.ENCLOSURES or self._depths.get(name):
            if len(self._open) == HTML_DEPTH:
                raise InputError(f"{self._file}: elements are nested more than {HTML_DEPTH:,} deep. Close them.")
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
            self._link = None
        self._apart |= name == "del"  # its replacement follows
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
            self._apart |= kind is Kind.OMITTED and name not in ("rp", "rt")
            if kind is Kind.RAISED:
                self._end_superscript()

    def text(self, text: str, start: int) -> None:
        """Text as HTML writes it, with entities."""
        if self._depths[Kind.OMITTED]:
            return
        if not self._depths[Kind.PREFORMATTED]:
            for piece in unescaped(text, start):
                self.add(piece)
        elif not self._typed_is_prose:
            self.typed.append(text)
        else:
            for line in _LINE.finditer(text):
                for piece in unescaped(line["text"], start + line.start()):
                    self.add(piece)
                if line["end"]:
                    self.end_line()

    def add(self, piece: Piece) -> None:
        if self._depths[Kind.OMITTED] or (self._depths[Kind.PREFORMATTED] and not self._typed_is_prose):
            return
        if self._depths[Kind.CODE] and not self._typed_is_prose:
            self.typed.append(piece.text)
            piece = piece._replace(code=True)
        if self._link is None:
            self._unlinked += len(_WORD.findall(piece.text)) if self._unlinked <= _LABEL_WORDS else 0
        elif "#" in self._link and _LINK_SIGN.fullmatch(piece.text):
            self._apart = True
            return
        elif _spells_address(piece.text.strip(), self._link):
            piece = piece._replace(code=True)
        if self._depths[Kind.RAISED]:
            self._raised.append(piece)
        else:
            self._append(piece)

    def _append(self, piece: Piece) -> None:
        if self._apart and piece.text[:1].isalnum():
            self._lines[-1].append(Piece(" ", piece.start))
        self._lines[-1].append(piece)
        self._apart = False

    def _end_superscript(self) -> None:
        """A footnote's mark is left out, a power is written as one, and an ending such as "th" joins its number."""
        pieces, self._raised = self._raised, []
        text, before = joined(pieces), joined(self._lines[-1][-1:])[-4:]
        if text.isdigit() and _HAS_POWER.search(before):
            pieces = [piece._replace(text=piece.text.translate(_RAISED_DIGITS)) for piece in pieces]
        elif _NOTE_MARK.fullmatch(text):
            pieces, self._apart = [], True
        else:
            self._apart |= not before[-1:].isdigit()
        for piece in pieces:
            self._append(piece)

    def end_line(self) -> None:
        """Two in a row end the paragraph."""
        if self._depths[Kind.OMITTED]:
            return
        if joined(self._lines[-1]).strip():
            self._lines.append([])
        else:
            self._end_paragraph()

    def _end_paragraph(self) -> None:
        if self._raised:
            self._end_superscript()
        if self._lines[0]:
            lines = [with_addresses(line) for line in self._lines]
            if self._depths["h1"] and not self.heading:
                self.heading = " ".join(word for line in lines for word in joined(line).split())
            has_words = any(not piece.code and _WORD.search(piece.text) for line in lines for piece in line)
            if has_words and not (self._turns_page and self._unlinked <= _LABEL_WORDS):
                for line in lines:
                    add_pieces(self.prose, line)
                    self.prose.end_line()
                self.prose.end_paragraph()
        self._lines, self._link, self._turns_page, self._unlinked = [[]], None, False, 0

    def finish(self) -> None:
        self._close_from(0)
        self._end_paragraph()


def _spells_address(text: str, address: str) -> bool:
    """Whether a link's text is where it leads, as in `<a href="https://example.org/">example.org</a>`."""
    return "." in text[1:-1] and " " not in text and text in address
