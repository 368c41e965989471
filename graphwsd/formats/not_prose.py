"""What a file seems to be, from its first lines. Plain text is refused if it is plainly something else."""

import csv
import re
from collections import Counter
from collections.abc import Iterable

from graphwsd.errors import InputError

OPENING = 8000  # the characters that are looked at

_NAMES = {
    "html": "HTML",
    "tei": "TEI",
    "senseval": "Senseval's lexical-sample XML",
    "xml": "evaluation XML",
    "vertical": "a vertical file",
    "jsonl": "JSON Lines",
    "json": "JSON",
    "vtt": "WebVTT subtitles",
    "srt": "SRT subtitles",
    "conllu": "CoNLL-U",
    "tsv": "columns with tabs between them",
    "csv": "columns, as in a CSV file",
}
_STARTS = {
    "jsonl": re.compile(r'\{\s*"[^"\n]*"\s*:[^\r\n]*\}\s*(?:\{|\Z)'),
    "json": re.compile(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"(?:[^"\\\n]|\\.)*"\s*(?:,\s*"|\]\s*\Z)'),
    "vtt": re.compile(r"WEBVTT\b"),
    "srt": re.compile(r"(?:[0-9]+\s+)?[0-9]+:[0-9]{2}:[0-9]{2}[,.][0-9]+ *-->"),
    "conllu": re.compile(r"(?:#[^\r\n]*+\s++)*+1(?:-[0-9]+)?(?:\t[^\t\r\n]*+){9}[\r\n]"),
}
_UNREAD = {
    "RTF": re.compile(r"\{\\rtf"),
    "LaTeX": re.compile(r"(?:%[^\r\n]*+\s++)*+\\documentclass\b"),
    "PostScript": re.compile(r"%!PS"),
}
_PROLOG = re.compile(r"(?:<\?.*?\?>\s*|<!--.*?-->\s*)*+", re.DOTALL)
_ROOT = re.compile(r"<(?:!doctype\s+)?(?:\w+:)?([a-z][\w.-]*)(?=[\s>/])", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_BLOCK_TAG = re.compile(r"<(?:p|div|h[1-6]|li|td)[\s>]", re.IGNORECASE)
_CONTROL = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f]")
_LABEL = re.compile(r"\s*(?:\W{0,3}|\(?\w{1,4}(?:\.\w{1,3})*[.)]|.{1,40}:)\s*")  # an indent, a bullet or a speaker
_IN_NUMBER = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b(?:[ ,.]|$))")


def refuse_unless_prose(opening: str, file: str) -> None:
    start = opening.lstrip()
    if len(_CONTROL.findall(start)) > 4 + len(start) // 10:
        raise InputError(f"{file} seems to be binary data, and not text. Leave it out, or name its --encoding.")
    unread = next((kind for kind, pattern in _UNREAD.items() if pattern.match(start)), None)
    name = None if unread else markup_format(start) or _data_format(start, len(opening) >= OPENING)
    if name:
        seems, remedy = _NAMES[name], f"Give --input-format {name}"
    elif seems := unread or _other_markup(start):
        remedy = "That is not read: save it as plain text, HTML or DOCX"
    else:
        return
    raise InputError(f"{file} seems to be {seems}. {remedy}, or give --input-format text to tag it as it stands.")


def markup_format(opening: str) -> str | None:
    """The input format of a file that starts with a tag, if it is one that we read."""
    start = opening.lstrip()
    prolog = _PROLOG.match(start)
    if not (root := _ROOT.match(start, prolog.end() if prolog else 0)):
        return None
    name = root[1].lower()
    if name in ("html", "head", "body"):
        return "html"
    if name in ("tei", "tei.2", "teicorpus", "teicorpus.2"):
        return "tei"
    if "<lexelt" in start or "<context>" in start:
        return "senseval"
    if re.search(r"<(?:wf|instance)[\s>]", start):
        return "xml"
    rows = [line for line in start.splitlines() if line.strip() and not line.lstrip().startswith("<")]
    if len(rows) > 2 and _most("\t" in row.strip() or len(row.split()) == 1 for row in rows):
        return "vertical"
    if re.search("<(?:script|style)[ >]", start) or (_BLOCK_TAG.search(start) and _is_mostly_tags(start)):
        return "html"
    return None


def _other_markup(start: str) -> str:
    """A text with a tag here and there is still prose, and is tagged around them."""
    return "XML" if start.startswith("<?xml") or (_ROOT.match(start) and _is_mostly_tags(start)) else ""


def _is_mostly_tags(text: str) -> bool:
    tags = _TAG.findall(text)
    return len(tags) > 5 and sum(map(len, tags)) * 3 > len(text)


def _data_format(start: str, is_cut: bool) -> str | None:
    if name := next((name for name, pattern in _STARTS.items() if pattern.match(start)), None):
        return name
    lines = [line for line in start.splitlines(keepends=True) if line.strip()]
    if _are_columns([line.rstrip("\r\n").split("\t") for line in lines][: -is_cut or None]):
        return "tsv"
    for separator in ",;|":
        rows = list(csv.reader((_IN_NUMBER.sub("", line) for line in lines), delimiter=separator))[: -is_cut or None]
        if _are_columns(rows) and _most(map(_has_cells, rows)) and _is_terse(rows[0]):
            return "csv"
    return None


def _has_cells(row: list[str]) -> bool:
    """In prose, a space or a closing quote follows a comma."""
    return len(row) > 1 and not row[1].startswith((" ", "”", "'"))


def _is_terse(row: list[str]) -> bool:
    """A table's first row has a heading, an id or a number. A sentence typed with no space after a comma has none."""
    return any(0 < len(cell.split()) < 3 and not cell.rstrip().endswith((".", "!", "?")) for cell in row)


def _are_columns(rows: list[list[str]]) -> bool:
    """Whether nearly all rows have the same number of cells, with more in them than a label and its text."""
    if len(rows) < 2:
        return False
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    if width < 2 or not _most(len(row) == width for row in rows):
        return False
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    return sum(len(row) > 2 or (len(row) == 2 and not _LABEL.fullmatch(row[0])) for row in filled) * 2 > len(rows)


def _most(truths: Iterable[bool]) -> bool:
    counts = Counter(truths)
    return counts[True] >= 4 * counts[False]
