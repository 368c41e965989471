"""A word's senses, and how its uses divide among them."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any

from graphwsd.explore.names import find_senses
from graphwsd.explore.question import Corpora, Row, Table, Where, WordName, column_for, question
from graphwsd.explore.scope import Asker, Scope, group_of, group_order, scope_of
from graphwsd.formats.terminal import indented, percentage
from graphwsd.parameters import About

SEEDS = 8
_ENTRY = ["sense", "lemma", "pos", "synset", "definition"]


@question
def senses(
    asker: Asker,
    word: WordName,
    *,
    corpus: Corpora = (),
    by: Annotated[str | None, About("Count by a field of the documents, such as year.", "FIELD")] = None,
    where: Where = (),
) -> list[Row]:
    """Show a word's senses, and how its uses divide among them."""
    scope = scope_of(asker, corpus, where)
    found = find_senses(scope, word, every_reading=True)
    details = {row["sense"]: row for row in scope.read("details", keys=[s["sense"] for s in found], seeds=SEEDS)}
    for sense, uses in zip(found, _uses(scope, found, "corpus", "corpus"), strict=True):
        sense |= details[sense["sense"]] | {"corpora": uses}
    if by is not None:
        scope.values(by)
        for sense, uses in zip(found, _uses(scope, found, by, "group"), strict=True):
            sense["groups"] = uses
    return found


def _uses(scope: Scope, found: list[Row], field: str, label: str) -> list[list[Row]]:
    """For each sense and group: its count, its share of its word's uses in that part of speech, and its rate."""
    group: Any = str if field == "corpus" else group_of
    sizes: Counter[Any] = Counter()
    for row in scope.read("sizes", field=field):
        sizes[group(row["value"])] += row["words"]
    counts: Counter[tuple[Any, ...]] = Counter()
    for row in scope.read("counts", field=field, words=sorted({(sense["lemma"], sense["pos"]) for sense in found})):
        counts[group(row["value"]), row["sense"]] += row["count"]
        counts[group(row["value"]), row["lemma"], row["pos"]] += row["count"]
    groups = sorted(sizes, key=scope.names.index if field == "corpus" else group_order)

    def use(sense: Row, group: Any) -> Row:
        count, total, words = counts[group, sense["sense"]], counts[group, sense["lemma"], sense["pos"]], sizes[group]
        share, rate = round(count / total, 4) if total else None, round(count / words * 1e6, 2) if words else None
        return {label: group, "count": count, "share": share, "per_million": rate, "words": words}

    return [[use(sense, group) for group in groups] for sense in found]


def table(found: list[Row], by: str | None, **_: object) -> Table:
    """A row for each sense in each corpus, or in each group."""
    measures = ["count", "share", "per_million", "words"]
    label = "corpus" if by is None else column_for(by, [*_ENTRY, *measures])
    rows = [
        sense | use | {label: use.get("group", use.get("corpus"))}
        for sense in found
        for use in sense.get("groups", sense["corpora"]) or [dict.fromkeys(measures)]
    ]
    return [*_ENTRY, label, *measures], rows


def listing(found: list[Row], by: str | None, **_: object) -> Iterator[str]:
    for sense in found:
        yield "  ".join(filter(None, (sense[name] for name in ("sense", "synset", "offset", "category"))))
        yield f"  {', '.join(sense['words']).replace('_', ' ')}: {sense['definition']}"
        facts = [
            ("is a", " > ".join(sense["path"])),
            *((f"in {one['language']}", ", ".join(one["words"]).replace("_", " ")) for one in sense["translations"]),
            *(("example", text) for text in sense["examples"]),
            ("seeds", ", ".join(f"{seed['relation'] or seed['kind']} {seed['text']}" for seed in sense["seeds"])),
            ("used in", ", ".join(_use(use) for use in sense["corpora"] if use["count"])),
        ]
        yield from (f"  {label:<8} {text}" for label, text in facts if text)
        if by is not None and any(use["count"] for use in sense["groups"]):
            rows = [
                (str(use["group"]), f"{use['count']:,}", percentage(use["share"]), f"{use['per_million'] or 0:,.1f}")
                for use in sense["groups"]
            ]
            yield from indented([(by, "count", "share", "per million"), *rows], {1, 2, 3})
        yield ""


def _use(use: Row) -> str:
    return f"{use['corpus']} {use['count']:,} ({percentage(use['share'])})"
