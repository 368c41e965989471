"""The lines in which a word or a sense occurs."""

import random
import re
import shutil
from collections.abc import Iterator
from typing import Annotated

from graphwsd.errors import InputError
from graphwsd.explore.collocates import company_of
from graphwsd.explore.names import find_senses, split_pos
from graphwsd.explore.question import Corpora, Row, Table, Where, WordName, column_for, question
from graphwsd.explore.scope import BOOKKEEPING, Asker, Scope, scope_of
from graphwsd.formats.terminal import aligned
from graphwsd.parameters import About

_LINE = ["start", "left", "word", "right", "sense", "confidence", "tagged_by"]


@question
def concordance(
    asker: Asker,
    word: WordName,
    *,
    corpus: Corpora = (),
    where: Where = (),
    sample: Annotated[int | None, About("That many lines, drawn at random.", "N", least=1)] = None,
    seed: Annotated[int, About("Another seed draws another sample.", "N", least=0)] = 0,
    relation: Annotated[str | None, About("Only lines with this relation of the sketch.", "NAME")] = None,
    collocate: Annotated[str | None, About("Only lines with this collocate.", "WORD")] = None,
    skip: Annotated[int, About(least=0)] = 0,
    limit: Annotated[int | None, About(least=1)] = None,
) -> list[Row]:
    """Show the lines in which a word or a sense occurs.

    They are in the order of the text, and each says which `hit` it is, of how many `hits`. `skip` and `limit` page
    through them.
    """
    scope = scope_of(asker, corpus, where)
    keys = [sense["sense"] for sense in find_senses(scope, word)]
    beside = _beside(scope, keys, relation, collocate) if relation or collocate else None
    hits = scope.read("hits", keys=keys, beside=beside)[0]["hits"]
    places = list(range(len(hits)))
    if sample is not None and sample < len(hits):
        places = sorted(random.Random(seed).sample(places, sample))
    places = places[skip:][:limit]
    lines = {
        hit: _line(row["document"], *line)
        for row in scope.read("lines", hits=[hits[at] for at in places])
        for hit, *line in row["lines"]
    }
    return [lines[hits[at]] | {"hit": at + 1, "hits": len(hits)} for at in places]


def _beside(scope: Scope, keys: list[str], relation: str | None, collocate: str | None) -> list[str]:
    found = {one for own in company_of(scope, keys).values() for one in own.collocates}
    if relation and relation not in (relations := {one.relation for one in found}):
        raise InputError(f"Its sketch has no relation {relation!r}. It has: {', '.join(sorted(relations)) or 'none'}.")
    form, pos = split_pos(collocate or "")
    return [
        one.id
        for one in found
        if (not relation or one.relation == relation)
        and (not collocate or (one.form.lower() == form and pos in (None, one.pos)))
    ]


def _line(document: Row, sense: str, confidence: float | None, spans: list[int], start: int, text: str) -> Row:
    """A split word, such as "gave the plan up", runs from its first part to its last."""
    from graphwsd.graph.values import plain  # here, since every command imports this module, and that the driver

    first, last = spans[0], spans[-1]
    fields = sorted(document.keys() - {"corpus", "name", *BOOKKEEPING})
    return {
        "corpus": document["corpus"],
        "document": document["name"],
        "metadata": {field: plain(document[field]) for field in fields},
        "start": start + first,
        "left": text[:first],
        "word": text[first:last],
        "right": text[last:],
        "sense": sense,
        "confidence": confidence,
        "tagged_by": "people" if confidence is None else "graphwsd",
    }


def table(lines: list[Row], **_: object) -> Table:
    """A row for each line, with a column for each field of metadata."""
    taken = ["corpus", "document", *_LINE]
    columns = {
        field: column_for(field, taken) for field in sorted({field for line in lines for field in line["metadata"]})
    }
    rows = [line | {columns[field]: value for field, value in line["metadata"].items()} for line in lines]
    return ["corpus", "document", *columns.values(), *_LINE], rows


def listing(found: list[Row], **_: object) -> Iterator[str]:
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


def _flat(text: str) -> str:
    return re.sub(r"\s+", " ", text)
