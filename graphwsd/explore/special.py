"""What is special about a corpus: the words whose senses divide there otherwise than in another."""

import math
from collections.abc import Iterator
from typing import Annotated

from graphwsd.errors import InputError
from graphwsd.explore.question import Names, Row, Table, Where, question
from graphwsd.explore.scope import Asker, listed, scope_of
from graphwsd.formats.terminal import aligned, percentage
from graphwsd.parameters import About

SenseCounts = dict[str, int]  # by sense
_COLUMNS = [
    *("lemma", "pos", "score", "divergence", "count", "against_count", "sense", "share", "against_share"),
    *("definition", "against_sense", "against_definition"),
]


@question
def special(
    asker: Asker,
    corpus: Annotated[str, About("A loaded corpus.")],
    *,
    against: Annotated[Names, About("What to compare with. Repeatable. By default all the rest.", "CORPUS")] = (),
    where: Where = (),
    top: Annotated[int, About("Words to list; 0 for all.", "N", least=0)] = 25,
    min_count: Annotated[int, About("Uses that a word needs on each side.", "N", least=1)] = 5,
) -> list[Row]:
    """List the words whose senses divide most differently in a corpus and in another.

    Each has the sense that gains most in `corpus`, and the one that loses most. `where` narrows `corpus` alone.
    """
    scope, reference = scope_of(asker, corpus, where), scope_of(asker, against)
    others = [name for name in reference.names if listed(against) or name not in scope.names]
    if not others or (others == scope.names and not scope.chosen):
        raise InputError(f"There is nothing to compare {corpus!r} with. Load and train another corpus, or name one.")
    ours = {(row["lemma"], row["pos"]): dict(row["senses"]) for row in scope.read("sense_totals", least=min_count)}
    rows = [
        {"lemma": row["lemma"], "pos": row["pos"]} | _compared(here, there)
        for row in reference.read("reference_totals", words=list(ours), corpora=others)
        for here, there in [(ours[row["lemma"], row["pos"]], dict(row["senses"]))]
        if sum(there.values()) >= min_count and divergence(here, there) > 1e-9
    ]
    rows = sorted(rows, key=lambda row: (-row["score"], row["lemma"], row["pos"]))[: top or None]
    keys = sorted({row[side] for row in rows for side in ("sense", "against_sense")})
    meaning = {entry["sense"]: entry["definition"] for entry in scope.read("entries", keys=keys)}
    return [
        row | {"definition": meaning[row["sense"]], "against_definition": meaning[row["against_sense"]]} for row in rows
    ]


def divergence(here: SenseCounts, there: SenseCounts) -> float:
    """Jensen-Shannon divergence in bits: 0 for equal shares, and 1 for no sense in common."""
    ours, theirs = _shares(here), _shares(there)
    return math.fsum(
        share / 2 * math.log2(2 * share / (share + other.get(key, 0)))
        for own, other in ((ours, theirs), (theirs, ours))
        for key, share in own.items()
    )


def chance_divergence(here: SenseCounts, there: SenseCounts) -> float:
    """What two samples of these sizes from one distribution show on average, to first order."""
    freedom = len(here.keys() | there.keys()) - 1
    return freedom / (8 * math.log(2)) * (1 / sum(here.values()) + 1 / sum(there.values()))


def _shares(counts: SenseCounts) -> dict[str, float]:
    total = sum(counts.values())
    return {key: count / total for key, count in counts.items()}


def _compared(here: SenseCounts, there: SenseCounts) -> Row:
    ours, theirs = _shares(here), _shares(there)
    gained, *_, lost = sorted(ours | theirs, key=lambda key: (theirs.get(key, 0) - ours.get(key, 0), key))
    apart = divergence(here, there)
    return {
        "score": round(apart - chance_divergence(here, there), 4),
        "divergence": round(apart, 4),
        "count": sum(here.values()),
        "against_count": sum(there.values()),
        "sense": gained,
        "share": round(ours.get(gained, 0), 4),
        "against_share": round(theirs.get(gained, 0), 4),
        "against_sense": lost,
    }


def table(found: list[Row], **_: object) -> Table:
    return _COLUMNS, found


def listing(found: list[Row], **_: object) -> Iterator[str]:
    rows = [
        (
            f"{row['lemma']}.{row['pos']}",
            f"{row['score']:.2f}",
            *(f"{percentage(row[f'{side}share'])} of {row[f'{side}count']:,}" for side in ("", "against_")),
            row["sense"],
            row["definition"],
        )
        for row in found
    ]
    heading = ("word", "score", "here", "there", "sense", "definition")
    yield from aligned([heading, *rows], {1, 2, 3}) if rows else ["No word differs. Try a lower --min-count."]
