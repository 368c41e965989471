"""Word sketches by sense: collocates by relation, with their counts and logDice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Annotated

from graphwsd.analysis.syntax import log_dice
from graphwsd.explore.collocates import Collocate, company_of
from graphwsd.explore.names import find_senses
from graphwsd.explore.question import Corpora, Row, Table, Where, WordName, question
from graphwsd.explore.scope import Asker, Scope, scope_of
from graphwsd.formats.reports import format_rows
from graphwsd.formats.terminal import indented
from graphwsd.graph.sources import DEFAULT
from graphwsd.parameters import About
from graphwsd.progress import log

CONTRAST = ["relation", "collocate", "pos", "count", "logDice", "against_count", "against_logDice", "difference"]


@question
def sketch(
    asker: Asker,
    word: WordName,
    *,
    corpus: Corpora = (),
    where: Where = (),
    against: Annotated[str | None, About("Contrast with another word or sense.", "WORD")] = None,
    top: Annotated[int, About(least=0)] = 0,
    min_count: Annotated[int, About("Leave out rarer collocates.", "N", least=0)] = 1,
) -> list[Row]:
    """Show each sense's collocates by relation, with count and logDice.

    There is a row for each sense, commonest first; or with `against`, for each collocate of either side. `top` keeps
    that many collocates and classes in each relation, and 0 keeps all.
    """
    scope = scope_of(asker, corpus, where)
    if against is None:
        return _by_sense(scope, find_senses(scope, word), top, min_count)
    return _contrast(scope, word, against, top, min_count)


def _by_sense(scope: Scope, senses: list[Row], top: int, min_count: int) -> list[Row]:
    company = company_of(scope, [sense["sense"] for sense in senses])
    if company and scope.lexicon.base_language != "en" and not any(own.collocates for own in company.values()):
        log.info("Collocates come from dependency trees. Text that was loaded with no parser and no heads has none.")
    totals = _totals(scope, (own.collocates for own in company.values()), min_count)
    made_from = sorted({source.name if source.kind == "corpus" else DEFAULT for source in scope.corpora})
    classes_of = cache(lambda verb: scope.read("classes", verb=verb, corpora=made_from))
    for sense in senses:
        sense["count"], counts = company.get(sense["sense"], (0, Counter()))
        scores = _scores(counts, totals)
        rows = [
            _named(collocate) | {"count": counts[collocate], "logDice": scores[collocate]}
            for collocate in sorted(scores, key=lambda collocate: (-scores[collocate], -counts[collocate], collocate))
            if counts[collocate] >= min_count
        ]
        sense["collocates"] = _by_relation(rows, counts, top)
        classes = _classes(classes_of(sense["lemma"]), counts) if sense["pos"] == "v" and counts else []
        sense["classes"] = _by_relation(classes, counts, top)
    return sorted(senses, key=lambda sense: -sense["count"])


def _contrast(scope: Scope, word: str, against: str, top: int, min_count: int) -> list[Row]:
    """In each relation, from the collocates that lean most to the word to those that lean most to the other."""
    sides: list[Counter[Collocate]] = [Counter(), Counter()]
    for side, name in zip(sides, (word, against), strict=True):
        for own in company_of(scope, [sense["sense"] for sense in find_senses(scope, name)]).values():
            side.update(own.collocates)
    totals = _totals(scope, sides, min_count)
    ours, theirs = (_scores(side, totals) for side in sides)
    rows: list[Row] = [
        _named(one)
        | {"count": sides[0][one], "logDice": ours.get(one)}
        | {"against_count": sides[1][one], "against_logDice": theirs.get(one)}
        | {"difference": round(max(ours.get(one, 0), 0) - max(theirs.get(one, 0), 0), 3)}
        for one in sorted(ours.keys() | theirs.keys())
    ]
    rows.sort(key=lambda row: -row["difference"])
    return _by_relation(rows, sides[0] + sides[1], top, both_ends=True)


def _totals(scope: Scope, counted: Iterable[Counter[Collocate]], min_count: int) -> dict[str, int]:
    slots, fillers = [], defaultdict(list)
    for collocate in {collocate for counts in counted for collocate, count in counts.items() if count >= min_count}:
        if collocate.is_slot:
            slots.append(collocate.id)
        else:
            fillers[collocate.form, collocate.pos].append(collocate.stored_relation)
    (row,) = scope.read("collocate_totals", slots=slots, fillers=[(*word, own) for word, own in fillers.items()])
    return dict(row["totals"])


def _sizes(counts: Counter[Collocate]) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for collocate, count in counts.items():
        sizes[collocate.relation] += count
    return sizes


def _scores(counts: Counter[Collocate], totals: dict[str, int]) -> dict[Collocate, float]:
    """logDice, from how often the sense is in the relation at all, and how often the collocate is."""
    sizes = _sizes(counts)
    return {
        collocate: round(log_dice(count, sizes[collocate.relation], totals[collocate.id]), 3)
        for collocate, count in counts.items()
        if collocate.id in totals
    }


def _named(collocate: Collocate) -> Row:
    return {"relation": collocate.relation, "collocate": collocate.form, "pos": collocate.pos}


def _classes(classes: list[Row], counts: Counter[Collocate]) -> list[Row]:
    """A slot belongs to all the senses of its verb. One sense gets the classes that cover nouns seen with it."""
    nouns = {(collocate.relation, collocate.form): count for collocate, count in counts.items() if collocate.pos == "n"}
    rows = []
    for row in classes:
        if covers := [noun for noun in row["covers"] if (row["relation"], noun) in nouns]:
            count = sum(nouns[row["relation"], noun] for noun in covers)
            rows.append(row | {"density": round(row["density"], 4), "covers": covers, "count": count})
    return sorted(rows, key=lambda row: len(row["covers"]) == 1)  # classes of one noun last; the order by density stays


def _by_relation(rows: list[Row], counts: Counter[Collocate], top: int, both_ends: bool = False) -> list[Row]:
    """The commonest relation first. In each, the rows keep their order."""
    sizes, grouped = _sizes(counts), defaultdict(list)
    for row in rows:
        grouped[row["relation"]].append(row)
    return [
        row
        for relation in sorted(grouped, key=lambda relation: (-sizes[relation], relation))
        for at, row in enumerate(grouped[relation])
        if not top or at < top or (both_ends and at >= len(grouped[relation]) - top)
    ]


def table(found: list[Row], against: str | None, **_: object) -> Table:
    """A row for each collocate of each sense."""
    if against is not None:
        return CONTRAST, found
    rows = [
        sense | row | {"pos": sense["pos"], "collocate_pos": row["pos"]}
        for sense in found
        for row in sense["collocates"]
    ]
    return ["sense", "lemma", "pos", "relation", "collocate", "collocate_pos", "count", "logDice"], rows


def class_table(found: list[Row]) -> Table:
    """A row for each class of each slot of each sense."""
    rows = [sense | row for sense in found for row in sense["classes"]]
    return ["sense", "lemma", "relation", "synset", "corpus", "density", "count", "covers"], rows


def listing(found: list[Row], against: str | None, **_: object) -> Iterator[str]:
    if against is not None:
        yield from format_rows(found, "table", CONTRAST).splitlines()
        return
    for sense in (sense for sense in found if sense["count"]):
        yield f"{sense['sense']}  {sense['definition']}  (occurrences: {sense['count']:,})"
        rows = [
            ("" if at else relation, f"{row['collocate']}.{row['pos']}", f"{row['count']:,}", f"{row['logDice']:.2f}")
            for relation, own in groupby(sense["collocates"], lambda row: row["relation"])
            for at, row in enumerate(own)
        ]
        yield from indented([("relation", "collocate", "count", "logDice"), *rows], {2, 3}) if rows else ()
        classes = [
            (row["relation"], row["synset"], row["corpus"], f"{row['density']:.2f}", ", ".join(row["covers"]))
            for row in sense["classes"]
        ]
        if classes:
            yield ""
            yield from indented([("relation", "class", "corpus", "density", "covers"), *classes], {3})
        yield ""
    if unused := [sense["sense"] for sense in found if not sense["count"]]:
        yield f"No occurrence: {', '.join(unused)}"
