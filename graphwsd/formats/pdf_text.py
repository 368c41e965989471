"""What pdfium finds on a page: each word with its place and its font. This runs only in the reading process."""

import ctypes
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import pypdfium2
from pypdfium2 import raw

from graphwsd.formats.pdf_lines import Page, Piece, Style, lines_of

Widths = defaultdict[str, dict[str, float]]  # by a font's name, those of the characters that a document has shown

_FIXED_NAME = re.compile(r"(?i)mono(?!type)|courier|consol|menlo|typewriter|monl|(?:cm|sf|ec|tx)\w{0,2}tt")
_FORMULA_NAME = re.compile(r"(?i)math|cm(?:mi|sy|ex)|ms[ab]m|[tp]x(?:mi|sy)")
_BOLD_NAME = re.compile(r"(?i)bold|black|demi|-medi|(?:cm|sf|ec)(?:ss)?bx|cmb\d")
_FIXED_PITCH = 1  # among a font's flags
_NARROW, _WIDE = frozenset("fijlrtI.,:;()/"), frozenset("abdeghmnopquwABCDEGHMNOPRUW")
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


def read_page(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage, widths: Widths) -> Page:
    characters = _characters(text.raw, text.count_chars())
    found = Page(page.get_height(), pictured=len(characters) < _FEW_CHARACTERS and _is_pictured(page, characters))
    found.unmapped = _is_unmapped(text.raw, characters)
    if not found.unmapped:
        found.lines = lines_of(list(_pieces(page, text.raw, characters, widths)))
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


def _pieces(page: pypdfium2.PdfPage, text: Any, characters: str, widths: Widths) -> Iterator[Piece]:
    spans = []  # of each piece, with the object that draws it
    for word in _WORD.finditer(characters):
        start = word.start()
        for address, same in groupby(_object_at(text, at) for at in range(*word.span())):
            spans.append((start, start := start + len(list(same)), address))
    styles, upright = _styles(text, characters, spans, widths), page.get_rotation() // 45
    left, bottom, right, top = page.get_bbox()
    corner_x, corner_y = {0: (left, top), 2: (left, bottom), 4: (right, bottom), 6: (right, top)}[upright]
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    for start, end, address in spans:
        if not (style := styles.get(address)):
            continue
        raw.FPDFText_GetCharOrigin(text, start, x, y)
        raw.FPDFText_GetLooseCharBox(text, end - 1, box)
        cos, sin = math.cos(style.turns * math.pi / 4), math.sin(style.turns * math.pi / 4)
        along = (x.value - corner_x) * cos + (y.value - corner_y) * sin
        down = (x.value - corner_x) * sin - (y.value - corner_y) * cos
        reach = max(box.left * cos, box.right * cos) + max(box.bottom * sin, box.top * sin)
        letters = characters[start:end].encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_PLAIN)
        if math.isfinite(along + down + reach):
            style = style._replace(turns=(style.turns - upright) % 8) if upright else style
            spaced = not _WORD.match(characters, start - 1, start)
            yield Piece(letters, spaced, along, reach - corner_x * cos - corner_y * sin, down, style)


def _styles(text: Any, characters: str, spans: list[tuple[int, int, int]], widths: Widths) -> dict[int, Style]:
    """The style of each object that draws text."""
    drawn: dict[int, tuple[int, Style]] = {}
    fonts: dict[int, tuple[str, int, dict[str, float]]] = {}  # a name, flags and widths
    box = raw.FS_RECTF()
    for start, end, address in spans:
        if address and address not in drawn:
            item, matrix = ctypes.cast(address, raw.FPDF_PAGEOBJECT), _matrix(text, start)
            font = raw.FPDFTextObj_GetFont(item)
            if (key := ctypes.addressof(font.contents)) not in fonts:
                raw.FPDFFont_GetBaseFontName(font, buffer := ctypes.create_string_buffer(256), len(buffer))
                name = buffer.value.decode("latin-1")
                fonts[key] = name, max(raw.FPDFFont_GetFlags(font), 0), widths[name] if name else {}
            drawn[address] = (
                key,
                Style(_size(text, start, matrix), _turns(matrix), False, False, False, _is_artifact(item)),
            )
        if address:
            key, style = drawn[address]
            known = fonts[key][2]
            for at in range(start, end) if not style.turns % 2 else ():
                if characters[at] not in known and raw.FPDFText_GetLooseCharBox(text, at, box):
                    known[characters[at]] = (
                        box.top - box.bottom if style.turns % 4 else box.right - box.left
                    ) / style.size
    kinds = {
        key: (bool(_BOLD_NAME.search(name)), _is_fixed(name, flags, known), bool(_FORMULA_NAME.search(name)))
        for key, (name, flags, known) in fonts.items()
    }
    return {
        address: Style(style.size, style.turns, *kinds[key], style.artifact) for address, (key, style) in drawn.items()
    }


def _size(text: Any, at: int, matrix: raw.FS_MATRIX) -> float:
    """The font's size as it shows."""
    size = abs(raw.FPDFText_GetFontSize(text, at) * (matrix.a * matrix.d - matrix.b * matrix.c))
    size /= math.hypot(matrix.a, matrix.b) or 1
    return round(size, 1) if 0.1 < size < 10_000 else 0.1


def _is_fixed(name: str, flags: int, widths: dict[str, float]) -> bool:
    """Few fonts have the flag for a fixed pitch, so the characters are measured where enough of them have been seen."""
    narrow, wide = (sorted(widths[one] for one in kind & widths.keys()) for kind in (_NARROW, _WIDE))
    if _FIXED_NAME.search(name):
        return True
    if len(narrow) < 2 or len(wide) < 2:
        return bool(flags & _FIXED_PITCH)
    return narrow[0] > 0.9 * wide[len(wide) // 2] > 0


def _is_artifact(item: Any) -> bool:
    for at in range(raw.FPDFPageObj_CountMarks(item)):
        name, size = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item, at), name, ctypes.sizeof(name), size)
        if bytes(name).decode("utf-16-le", "replace").rstrip("\0") == "Artifact":
            return True
    return False
