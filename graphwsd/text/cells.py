"""How text and places are spelled in a spreadsheet's cells, so that they come back as they went."""

import csv
import io
import re
from collections.abc import Iterable

from graphwsd.errors import InputError

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_PLACE = re.compile(r"(?:chars?)?((?:[\s,;]*+[0-9]{1,9}+\s*+[-–:]\s*+[0-9]{1,9}+)+)", re.IGNORECASE)


def escape(cell: object) -> object:
    """An apostrophe goes before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(escape, row) for row in rows)
    return text.getvalue()


def spell_place(spans: Iterable[tuple[int, int]]) -> str:
    """`chars 4-8`, because a spreadsheet takes `4-8` for a date."""
    return "chars " + " ".join(f"{start}-{end}" for start, end in spans)


def parse_place(place: str) -> list[tuple[int, int]]:
    """The spans that `spell_place` wrote."""
    found = _PLACE.fullmatch(place.strip())
    numbers = [int(number) for number in re.findall("[0-9]+", found[1])] if found else []
    spans = list(zip(numbers[::2], numbers[1::2], strict=True))
    if not spans or any(start >= end for start, end in spans):
        raise InputError(f"The place {place[:40]!r} is not a span of characters, like 'chars 4-8'.")
    return spans
