"""CSV with one row a word, and how cells are spelled so that `load examples` gets back what `tag` wrote."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from graphwsd.errors import InputError
from graphwsd.records import TaggedSentence

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")
COLUMNS = ("doc", "sentence", "word", "place", "lemma", "pos", "sense", "correct_sense", "definition")
_PLACE = re.compile(r"(?:chars?)?((?:[\s,;]*+[0-9]{1,9}+\s*+[-–:]\s*+[0-9]{1,9}+)+)", re.IGNORECASE)


def escape(cell: object) -> object:
    """An apostrophe goes before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(escape, row) for row in rows)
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


HEAD = as_csv([(*COLUMNS, "confidence", "synset", "category", "alternatives", "evidence", "reason", "id")])


def render(tagged: list[TaggedSentence], first: bool) -> str:
    return as_csv(row for one in tagged for row in _rows(one))


def _rows(tagged: TaggedSentence) -> Iterator[tuple[object, ...]]:
    # Spreadsheets rewrite line breaks, and loading trims cells: neither may move a word's place.
    spaced = _CONTROL.sub(" ", tagged.sentence.text)
    text = spaced.lstrip()
    origin = len(spaced) - len(text)
    for word in tagged.words:
        yield (
            _CONTROL.sub(" ", tagged.doc),
            text,
            _CONTROL.sub(" ", word.text),
            spell_place((start - origin, end - origin) for start, end in tagged.place(word)),
            word.lemma,
            word.pos,
            word.sense,
            "",
            word.definition,
            None if word.confidence is None else round(float(word.confidence), 3),
            word.synset,
            word.category,
            "; ".join(f"{a.sense} ({a.confidence:.3f}) {a.definition}" for a in word.alternatives or ()),
            "; ".join(word.reasons()),
            word.reason,
            word.id,
        )
