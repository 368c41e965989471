"""The words of a PDF page, gathered into lines. Lengths are in points, from the top left corner of the upright page."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import median_low
from typing import NamedTuple

_BULLET = re.compile(
    r"[•◦▪▫‣●○■□►∙·*\ue000-\uf8ff]|[-+–—]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]|\[\d{1,3}\]"
)  # a symbol font's bullets are private characters

SPACE = 0.15  # the narrowest between two words, in font sizes

_NOTE_MARK = re.compile(r"(?:[\d*∗†‡§¶,–()\[\]-]|(?<![a-z])[a-z](?![a-z]))+|[ivx]+")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ACCENTS = dict(zip("´¨ˆ˜ˇ¸˚", "\u0301\u0308\u0302\u0303\u030c\u0327\u030a", strict=True))
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zı])")  # TeX may draw an accent, and then its letter
_CELL_GAP = 1.6  # in font sizes


class Style(NamedTuple):
    size: float
    turns: int  # the text's direction, in eighths of a turn against the page's
    bold: bool
    fixed: bool  # in pitch
    formula: bool
    artifact: bool  # the file itself says that this is no part of its content


class Piece(NamedTuple):
    """A word, or a part of one that is drawn by itself."""

    text: str
    spaced: bool  # a space stands before it
    left: float
    right: float
    y: float  # of its baseline
    style: Style


class Run(NamedTuple):
    text: str
    fixed: bool
    formula: bool


@dataclass(slots=True)
class Line:
    """A line of one column, or of one cell of a table."""

    runs: list[Run]
    text: str
    left: float
    right: float
    y: float
    size: float
    first_word: float  # its width
    hang: float  # where the text starts after a bullet
    bold: bool
    turned: bool  # it runs across the page's other text
    artifact: bool
    note: bool  # it opens with a footnote's mark

    def is_wide(self) -> bool:
        """Whether it is as long as a line of running text."""
        return self.right - self.left > 12 * self.size

    def is_code(self) -> bool:
        plain = [run.text for run in self.runs if not (run.fixed or run.formula)]
        return len(plain) < len(self.runs) and not any(character.isalpha() for text in plain for character in text)

    def is_beside(self, other: "Line") -> bool:
        return self.turned == other.turned and abs(self.y - other.y) < 0.4 * max(self.size, other.size)


@dataclass(slots=True)
class Page:
    height: float
    lines: list[Line] = field(default_factory=list)  # in the order in which they are drawn
    pictured: bool = False  # it shows a picture, and next to no text
    unmapped: bool = False  # its fonts do not say which letters they draw


def usual_size(lines: Iterable[Line]) -> float:
    """The font size of most of the text."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def lines_of(pieces: list[Piece]) -> list[Line]:
    rows = list(_rows(pieces))
    cells = [list(_cells(row)) for row in rows]
    lines: list[Line] = []
    for at, row in enumerate(rows):
        near = (other[0] for other in cells[max(at - 3, 0) : at + 4] if len(other) == 1)
        is_justified = len(cells[at]) > 1 and _is_evenly_spaced(row) and any(_are_flush(row, other) for other in near)
        lines += map(_line, [row] if is_justified else cells[at])
    return [line for line in lines if line.text]


def _gaps(row: list[Piece]) -> list[float]:
    return [(after.left - piece.right) / max(piece.style.size, after.style.size) for piece, after in pairwise(row)]


def _is_evenly_spaced(row: list[Piece]) -> bool:
    spaces = [gap for gap in _gaps(row) if gap > SPACE]
    return max(spaces) < min(1.2 * median_low(spaces), 12)


def _are_flush(row: list[Piece], other: list[Piece]) -> bool:
    return abs(row[0].left - other[0].left) < 1 and abs(row[-1].right - other[-1].right) < 2


def _rows(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """The pieces that follow one another along one baseline, with those that are raised or lowered from it."""
    row: list[Piece] = []
    for piece in pieces:
        if not row:
            largest = piece
        size = max(piece.style.size, largest.style.size)
        is_level = abs(piece.y - largest.y) < 0.6 * size and piece.style.turns == largest.style.turns
        is_initial = len(row) == 1 == len(largest.text) and largest.style.size > 1.8 * piece.style.size
        if is_initial and abs(piece.left - largest.right) < piece.style.size and 0 <= largest.y - piece.y < size:
            row = [largest._replace(y=piece.y, style=piece.style)]  # a large first letter, several lines deep
            largest = piece = piece._replace(
                spaced=piece.spaced and piece.left - largest.right > 0.5 * piece.style.size
            )
        elif row and not (is_level and piece.left > row[-1].left - size):
            yield row
            row, largest = [], piece
        elif piece.style.size >= largest.style.size:
            largest = piece
        row.append(piece)
    if row:
        yield row


def _cells(row: list[Piece]) -> Iterator[list[Piece]]:
    """A row, cut at its wide gaps."""
    start = 0
    for at, gap in enumerate(_gaps(row), 1):
        is_typed = row[at].style.fixed and row[at - 1].style.fixed
        if gap > _CELL_GAP * (1.5 if is_typed else 1) and (at > 1 or not _BULLET.fullmatch(row[0].text)):
            yield row[start:at]
            start = at
    yield row[start:]


def _line(pieces: list[Piece]) -> Line:
    words = [piece for piece in pieces if not (piece.style.fixed or piece.style.formula)] or pieces
    sizes: defaultdict[float, float] = defaultdict(float)
    for piece in words:
        sizes[piece.style.size] += len(piece.text) * piece.style.size**2
    size = max(sizes, key=sizes.__getitem__)  # that which covers most of the line
    main = max((piece for piece in words if piece.style.size == size), key=lambda piece: len(piece.text))
    texts: list[Run] = []
    starts: list[int] = []  # the pieces that begin a word, apart from the first
    marks = [
        piece.style.size < 0.9 * size and main.y - piece.y > 0.15 * size and bool(_NOTE_MARK.fullmatch(piece.text))
        for piece in pieces
    ]
    for at, piece in enumerate(pieces):
        before, text = pieces[at - 1], piece.text
        gap = (piece.left - before.right) / size
        if at and (gap > (0.03 if piece.spaced else SPACE) or (marks[at - 1] and text[0].isalpha())):
            starts.append(at)
            if not marks[at]:
                texts.append(Run(" ", before.style.fixed and piece.style.fixed, False))
        if marks[at]:  # after a digit it may be a power
            text = text.translate(_RAISED) if at and before.text[-1].isdigit() and text.isdigit() else ""
        texts.append(Run(text, piece.style.fixed, piece.style.formula))
    runs = [
        Run(_ACCENTED.sub(_composed, "".join(run.text for run in group)), *kind)
        for kind, group in groupby((run for run in texts if run.text), lambda run: run[1:])
    ]
    text, second = "".join(run.text for run in runs).strip(), starts[0] if starts else 0
    return Line(
        runs,
        text,
        pieces[0].left,
        pieces[-1].right,
        main.y,
        size,
        first_word=pieces[second - 1].right - pieces[0].left,
        hang=pieces[second if marks[0] or _BULLET.fullmatch(text.partition(" ")[0]) else 0].left,
        bold=all(piece.style.bold for piece in words),
        turned=main.style.turns != 0,
        artifact=main.style.artifact,
        note=marks[0],
    )


def _composed(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])
