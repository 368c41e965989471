"""Results laid out for reading in a terminal."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from graphwsd.explore.rows import Row, Table
from graphwsd.files import replacing
from graphwsd.formats.reports import print_rows
from graphwsd.formats.terminal import aligned, printable


def show(found: list[Row], format: str, table: Table, listing: Callable[[], Iterable[str]]) -> None:
    """The result whole as JSON, its `table` as CSV, or its `listing`."""
    if format == "json":
        print_rows(found, format)
    elif format == "csv":
        print_rows(table[1], format, table[0])
    else:
        with replacing(None) as output:
            output.write("\n".join(map(printable, listing())).rstrip() + "\n")


def senses(found: list[Row], by: str | None) -> Iterator[str]:
    for sense in found:
        yield "  ".join(filter(None, (sense[name] for name in ("sense", "synset", "offset", "category"))))
        yield f"  {', '.join(sense['words']).replace('_', ' ')}: {sense['definition']}"
        facts = [
            ("is a", " > ".join(sense["path"])),
            *(("example", text) for text in sense["examples"]),
            ("seeds", ", ".join(f"{seed['relation'] or seed['kind']} {seed['text']}" for seed in sense["seeds"])),
            ("used in", ", ".join(_use(use) for use in sense["corpora"] if use["count"])),
        ]
        yield from (f"  {label:<9}{text}" for label, text in facts if text)
        if by is not None and any(use["count"] for use in sense["groups"]):
            rows = [
                (str(use["group"]), f"{use['count']:,}", _share(use["share"]), f"{use['per_million'] or 0:,.1f}")
                for use in sense["groups"]
            ]
            yield from _indented([(by, "count", "share", "per million"), *rows], {1, 2, 3})
        yield ""


def sketch(found: list[Row]) -> Iterator[str]:
    for sense in (sense for sense in found if sense["count"]):
        yield f"{sense['sense']}  {sense['definition']}  (occurrences: {sense['count']:,})"
        rows = [
            ("" if at else relation, f"{row['collocate']}.{row['pos']}", f"{row['count']:,}", f"{row['logDice']:.2f}")
            for relation, own in groupby(sense["collocates"], lambda row: row["relation"])
            for at, row in enumerate(own)
        ]
        yield from _indented([("relation", "collocate", "count", "logDice"), *rows], {2, 3}) if rows else ()
        classes = [
            (row["relation"], row["synset"], row["corpus"], f"{row['density']:.2f}", ", ".join(row["covers"]))
            for row in sense["classes"]
        ]
        if classes:
            yield ""
            yield from _indented([("relation", "class", "corpus", "density", "covers"), *classes], {3})
        yield ""
    if unused := [sense["sense"] for sense in found if not sense["count"]]:
        yield f"No occurrence: {', '.join(unused)}"


def concordance(found: list[Row]) -> Iterator[str]:
    if not found:
        yield "No line."
        return
    width = min(max((shutil.get_terminal_size((140, 0)).columns - 64) // 2, 24), 58)
    rows = [
        (
            f"{line['corpus']}:{line['document'].rpartition('/')[2]}",
            _flat(line["left"])[-width:].rstrip(),
            f"[{line['word']}]{_flat(line['right'])}"[: width + 2],
            line["sense"],
            "" if line["confidence"] is None else f"{line['confidence']:.2f}",
            " ".join(f"{field}={value}"[:30] for field, value in line["metadata"].items()),
        )
        for line in found
    ]
    yield from aligned(rows, {1})
    yield f"Lines: {len(found):,} of {found[0]['hits']:,}"


def special(found: list[Row]) -> Iterator[str]:
    rows = [
        (
            f"{row['lemma']}.{row['pos']}",
            f"{row['score']:.2f}",
            *(f"{_share(row[f'{side}share'])} of {row[f'{side}count']:,}" for side in ("", "against_")),
            row["sense"],
            row["definition"],
        )
        for row in found
    ]
    heading = ("word", "score", "here", "there", "sense", "definition")
    yield from aligned([heading, *rows], {1, 2, 3}) if rows else ["No word differs. Try a lower --min-count."]


def _use(use: Row) -> str:
    return f"{use['corpus']} {use['count']:,} ({_share(use['share'])})"


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def _flat(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def _indented(rows: list[tuple[str, ...]], to_right: set[int]) -> list[str]:
    return [f"    {line}" for line in aligned(rows, to_right)]
