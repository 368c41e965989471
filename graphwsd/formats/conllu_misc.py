"""graphwsd's fields in the MISC column of CoNLL-U."""

import re
from collections.abc import Sequence

from graphwsd.analysis.sentence import Mark
from graphwsd.errors import InputError

FIELDS = ("Sense", "SenseWords", "SenseLemma", "SensePos", "SenseConfidence", "SenseCategory")
_OURS = re.compile(rf"\|({'|'.join(FIELDS)})=([^|]*)")  # in a column with a bar before it
_ESCAPES = {"\\": r"\\", "|": r"\p", ",": r"\c", " ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_PLAIN = {escaped: character for character, escaped in _ESCAPES.items()}
_SPECIAL = re.compile(r"[\\|, \t\n\r]")
_ESCAPED = re.compile(r"\\[\\pcstnr]")


def escape(value: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES[found[0]], value)


def _unescape(value: str) -> str:
    return _ESCAPED.sub(lambda found: _PLAIN[found[0]], value.strip()) if "\\" in value else value.strip()


def read(column: str, words: Sequence[int], line: int, *, size: int, file: str) -> Mark | None:
    """The mark that a line's MISC makes on `words`, in a sentence of `size` words."""
    fields = dict(_OURS.findall(f"|{column.strip()}"))
    senses = tuple([_unescape(s) for s in fields.get("Sense", "").split(",") if s.strip() not in ("", "_")])
    if not senses:
        return None
    if "SenseWords" in fields:
        listed = fields["SenseWords"].split(",")
        words = sorted({int(word) - 1 if word.isdecimal() and len(word) < 9 else -1 for word in listed})
    if words[0] < 0 or words[-1] >= size:
        raise InputError(f"{file}, line {line}: the sense is on words that the sentence lacks. Mend the IDs.")
    pos = fields.get("SensePos", "")
    if pos not in ("", "n", "v", "a", "r", "x"):
        raise InputError(f"{file}, line {line}: SensePos must be n, v, a, r or x.")
    return Mark(tuple(words), _unescape(fields.get("SenseLemma", "")).lower(), pos, senses, "", line)


def write(column: str, ours: str) -> str:
    """A MISC column with our fields, which may be none, in place of any of ours that it had."""
    if column == "_":
        return ours or "_"
    kept = _OURS.sub("", f"|{column}") + (ours and f"|{ours}")
    return kept[1:] if kept else "_"
