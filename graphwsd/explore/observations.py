"""Results as flat tables with one observation a row, for CSV."""

from graphwsd.explore.rows import Row, Table

_ENTRY = ["sense", "lemma", "pos", "synset", "definition"]
_LINE = ["start", "left", "word", "right", "sense", "confidence", "tagged_by"]
CONTRAST = ["relation", "collocate", "pos", "count", "logDice", "against_count", "against_logDice", "difference"]
SPECIAL = [
    *("lemma", "pos", "score", "divergence", "count", "against_count", "sense", "share", "against_share"),
    *("definition", "against_sense", "against_definition"),
]


def sense_table(senses: list[Row], by: str | None = None) -> Table:
    """A row for each sense in each corpus, or in each group."""
    measures = ["count", "share", "per_million", "words"]
    label = "corpus" if by is None else _apart(by, [*_ENTRY, *measures])
    rows = [
        sense | use | {label: use.get("group", use.get("corpus"))}
        for sense in senses
        for use in sense.get("groups", sense["corpora"]) or [dict.fromkeys(measures)]
    ]
    return [*_ENTRY, label, *measures], rows


def sketch_table(sketched: list[Row], against: str | None = None) -> Table:
    """A row for each collocate of each sense."""
    if against is not None:
        return CONTRAST, sketched
    rows = [
        sense | row | {"pos": sense["pos"], "collocate_pos": row["pos"]}
        for sense in sketched
        for row in sense["collocates"]
    ]
    return ["sense", "lemma", "pos", "relation", "collocate", "collocate_pos", "count", "logDice"], rows


def class_table(sketched: list[Row]) -> Table:
    """A row for each class of each slot of each sense."""
    rows = [sense | row for sense in sketched for row in sense["classes"]]
    return ["sense", "lemma", "relation", "synset", "corpus", "density", "count", "covers"], rows


def line_table(lines: list[Row]) -> Table:
    """A row for each line, with a column for each field of metadata."""
    taken = ["corpus", "document", *_LINE]
    columns = {field: _apart(field, taken) for field in sorted({field for line in lines for field in line["metadata"]})}
    rows = [line | {columns[field]: value for field, value in line["metadata"].items()} for line in lines]
    return ["corpus", "document", *columns.values(), *_LINE], rows


def _apart(field: str, taken: list[str]) -> str:
    return f"document_{field}" if field in taken else field
