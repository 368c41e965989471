"""Each sentence with a small table of its words, for reading in a terminal."""

from graphwsd.output.tables import aligned, printable
from graphwsd.records import TaggedSentence, Word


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
