"""Text for a terminal: each sentence with a small table of its words, and no character that acts as a control."""

import re
from collections.abc import Sequence

from graphwsd.records import TaggedSentence, Word

WIDEST = 60  # a longer cell pushes the rest of its own row along, and widens no other
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS = re.compile(r"[\t\r\n]+ *")


def render(tagged: list[TaggedSentence], first: bool) -> str:
    lines = [f"# {printable(tagged[0].doc)}"] if first and tagged else []
    for one in tagged:
        lines.append(printable(one.sentence.text))
        tables = [_rows(word) for word in one.words]
        rows = iter(aligned([row for table in tables for row in table], set()))
        for word, table in zip(one.words, tables, strict=True):
            lines += [f"  {next(rows)}" for _ in table]
            lines += [printable(f"      {reason}") for reason in word.reasons()]
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def _rows(word: Word) -> list[tuple[str, ...]]:
    """The word's own row, then one for each other sense."""
    confidence = "" if word.confidence is None else f"{word.confidence:.2f}"
    meaning = f"({word.reason})" if word.sense is None else word.definition or ""
    others = [other for other in word.alternatives or () if other.sense != word.sense]
    return [
        (word.text, word.sense or "-", confidence, word.category or "", meaning),
        *(("  or", other.sense, f"{other.confidence:.2f}", "", other.definition or "") for other in others),
    ]


def printable(text: str) -> str:
    """One line, with terminal escapes and direction controls spelled out so that they do nothing."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", text))


def aligned(rows: Sequence[Sequence[str]], to_right: set[int]) -> list[str]:
    """Rows as printable lines with their columns lined up. A column with nothing in it is left out."""
    padded = []
    for index, column in enumerate(zip(*rows, strict=True)):
        cells = [printable(cell) for cell in column]
        if any(cells):
            widths = [width(cell) for cell in cells]
            widest = min(max(widths), WIDEST)
            pad = str.rjust if index in to_right else str.ljust
            padded.append([pad(c, widest + len(c) - w) for c, w in zip(cells, widths, strict=True)])
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)] or [""] * len(rows)


def width(text: str) -> int:
    """In the cells of a terminal."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


def indented(rows: list[tuple[str, ...]], to_right: set[int]) -> list[str]:
    return [f"    {line}" for line in aligned(rows, to_right)]


def percentage(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"
