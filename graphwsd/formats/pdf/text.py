"""What pdfium finds on a page: each word with its place and its font. This runs only in the reading process."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from graphwsd.formats.pdf.fonts import Font, Fonts
from graphwsd.formats.pdf.lines import SPACE, Page, Piece, Style, lines_of

_WORD = re.compile(r"[^ \t\n\xa0\u2000-\u200a]+")
_GOOD_WORD = re.compile(r"\W*[A-Z]?[a-z]*[aeiouy][a-z]*\W*")
_NO_LETTER = re.compile("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_PLAIN = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    # TeX's bitmap fonts do not say which letters they draw, but have their ligatures in one of two known places.
    **dict(enumerate(_LIGATURES, 0x0B)),
    **dict(enumerate(_LIGATURES, 0x1B)),
    0x02: "-",  # pdfium's mark for a hyphen at a line's end
    0xAD: "-",  # a soft hyphen is drawn only where it shows
}
_FEW_CHARACTERS = 200  # as in a stamp on a scanned page

# The address as a number, which is quicker to compare than the pointer that pypdfium2 gives.
_object_at = ctypes.cast(raw.FPDFText_GetTextObject, ctypes.CFUNCTYPE(ctypes.c_void_p, raw.FPDF_TEXTPAGE, ctypes.c_int))


class _Drawing(NamedTuple):
    """How one of a page's objects draws its text."""

    font: Font
    size: float
    turns: int
    artifact: bool


def upright_text(page: pypdfium2.PdfPage) -> pypdfium2.PdfTextPage:
    """Turn the page so that most of its text is upright: only then does pdfium keep the words in order."""
    text = page.get_textpage()
    count = text.count_chars()
    drawn = [at for at in range(0, count, count // 50 + 1) if not raw.FPDFText_IsGenerated(text, at)]
    turns = Counter(_turns(_matrix(text.raw, at)) for at in drawn)
    rotation = 45 * max((0, 2, 4, 6), key=turns.__getitem__)
    if rotation == page.get_rotation():
        return text
    text.close()
    page.set_rotation(rotation)
    return page.get_textpage()


def read_page(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage, fonts: Fonts) -> Page:
    characters = _characters(text.raw, text.count_chars())
    found = Page(page.get_height(), pictured=len(characters) < _FEW_CHARACTERS and _is_pictured(page, characters))
    found.unmapped = _is_unmapped(text.raw, characters)
    if not found.unmapped:
        fonts.turn_page()
        found.lines = lines_of(_pieces(page, text.raw, characters, fonts))
    return found


def _characters(text: Any, count: int) -> str:
    """One for each of pdfium's indexes, with a space for each line break that it has put in."""
    codes = (raw.FPDFText_GetUnicode(text, at) for at in range(count))
    return "".join(
        " " if code == 0x0D and raw.FPDFText_IsGenerated(text, at) else chr(code if 0 < code < 0x110000 else 0xFFFD)
        for at, code in enumerate(codes)
    )


def _is_pictured(page: pypdfium2.PdfPage, characters: str) -> bool:
    """Whether pictures cover half the page. With no text at all, any picture counts, as do letters drawn as shapes."""
    pictures = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM], max_depth=1))
    if not characters.strip():
        return bool(pictures) or raw.FPDFPage_CountObjects(page) > 20
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in (one.get_bounds() for one in pictures))
    return bool(2 * area > page.get_width() * page.get_height())


def _is_unmapped(text: Any, characters: str) -> bool:
    """Where a font names no letters pdfium gives its glyphs' numbers, which in some fonts are the letters' own."""
    words = list(_WORD.finditer(characters))
    size = sum(len(word[0]) for word in words)
    if 2 * len(_NO_LETTER.findall(characters)) > size:
        return True
    guessed = [word[0] for word in words if raw.FPDFText_HasUnicodeMapError(text, word.start())]
    good = sum(len(word) for word in guessed if _GOOD_WORD.fullmatch(word))
    return 2 * sum(map(len, guessed)) > max(size, 20) and 10 * good < size


def _matrix(text: Any, at: int) -> raw.FS_MATRIX:
    raw.FPDFText_GetMatrix(text, at, matrix := raw.FS_MATRIX())
    return matrix


def _turns(matrix: raw.FS_MATRIX) -> int:
    """The direction of writing, in eighths of a turn to the left."""
    angle = math.atan2(matrix.b, matrix.a)
    return 0 if math.isnan(angle) else round(4 * angle / math.pi) % 8


def _pieces(page: pypdfium2.PdfPage, text: Any, characters: str, fonts: Fonts) -> list[Piece]:
    upright, (left, bottom, right, top) = page.get_rotation() // 45, page.get_bbox()
    corner_x, corner_y = {0: (left, top), 2: (left, bottom), 4: (right, bottom), 6: (right, top)}[upright]
    x, y = ctypes.c_double(), ctypes.c_double()
    found = []
    for indexes, drawing in _drawn(text, characters, fonts):
        cos, sin = math.cos(drawing.turns * math.pi / 4), math.sin(drawing.turns * math.pi / 4)
        for start, end, reach in _unbroken(text, characters, indexes, drawing):
            raw.FPDFText_GetCharOrigin(text, start, x, y)
            across, up = x.value - corner_x, y.value - corner_y
            place = across * cos + up * sin, reach - corner_x * cos - corner_y * sin, across * sin - up * cos
            if math.isfinite(sum(place)):
                found.append(
                    (_plain(characters[start:end]), not _WORD.match(characters, start - 1, start), place, drawing)
                )
    styles = {  # only now, when the fonts have been measured
        one: Style(one.size, (one.turns - upright) % 8, *one.font.kind(), one.artifact)
        for one in {drawing for *_, drawing in found}
    }
    return [Piece(letters, spaced, *place, styles[drawing]) for letters, spaced, place, drawing in found]


def _plain(letters: str) -> str:
    """pdfium may give a character as its two halves in UTF-16."""
    whole = letters if letters.isascii() else letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return whole.translate(_PLAIN)


def _drawn(text: Any, characters: str, fonts: Fonts) -> Iterator[tuple[range, _Drawing]]:
    """The indexes of each word, or of each part of it that has an object of its own."""
    drawings: dict[int, _Drawing] = {}
    for word in _WORD.finditer(characters):
        start = word.start()
        for address, same in groupby(_object_at(text, at) for at in range(*word.span())):
            indexes = range(start, start := start + len(list(same)))
            if address and address not in drawings:
                item, matrix = ctypes.cast(address, raw.FPDF_PAGEOBJECT), _matrix(text, indexes[0])
                size = _size(text, indexes[0], matrix)
                drawings[address] = _Drawing(fonts.of(item), size, _turns(matrix), _is_artifact(item))
            if address:
                yield indexes, drawings[address]


def _unbroken(text: Any, characters: str, indexes: range, drawing: _Drawing) -> Iterator[tuple[int, int, float]]:
    """The spans between spaces that pdfium has missed, each with how far along its line it reaches.

    Ghostscript makes some spaces by widening the gap between two letters.
    """
    box, extents = raw.FS_RECTF(), []
    for at in indexes:
        raw.FPDFText_GetLooseCharBox(text, at, box)
        extents.append(_extent(box, drawing.turns) if drawing.turns else (box.left, box.right))
        if characters[at] not in drawing.font.widths and not drawing.turns % 2:
            drawing.font.widths[characters[at]] = (extents[-1][1] - extents[-1][0]) / drawing.size
    gaps = [after[0] - extent[1] for extent, after in pairwise(extents)]
    widest = SPACE * drawing.size + (max(min(gaps), 0) if len(gaps) > 3 else 0)  # a heading may be spaced out
    start = indexes.start
    for at, gap in enumerate(gaps):
        if gap > widest:
            yield start, (start := indexes[at + 1]), extents[at][1]
    yield start, indexes.stop, extents[-1][1]


def _extent(box: raw.FS_RECTF, turns: int) -> tuple[float, float]:
    """Where a box begins and ends in the direction of writing."""
    cos, sin = math.cos(turns * math.pi / 4), math.sin(turns * math.pi / 4)
    corners = [x * cos + y * sin for x in (box.left, box.right) for y in (box.bottom, box.top)]
    return min(corners), max(corners)


def _size(text: Any, at: int, matrix: raw.FS_MATRIX) -> float:
    """The font's size as it shows."""
    size = abs(raw.FPDFText_GetFontSize(text, at) * (matrix.a * matrix.d - matrix.b * matrix.c))
    size /= math.hypot(matrix.a, matrix.b) or 1
    return round(size, 1) if 0.1 < size < 10_000 else 0.1


def _is_artifact(item: Any) -> bool:
    for at in range(raw.FPDFPageObj_CountMarks(item)):
        name, size = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item, at), name, ctypes.sizeof(name), size)
        if bytes(name).decode("utf-16-le", "replace").rstrip("\0") == "Artifact":
            return True
    return False
