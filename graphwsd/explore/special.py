"""What is special about a corpus: the words whose senses divide there otherwise than in another."""

import math

from graphwsd.errors import InputError
from graphwsd.explore.rows import Row
from graphwsd.explore.scope import Names, at_least, listed, scope_of
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET

Counts = dict[str, int]  # by sense


def special(
    graph: Graph,
    corpus: str,
    *,
    against: Names = (),
    where: Names = (),
    top: int = 25,
    min_count: int = 5,
    lexicon: str = WORDNET,
) -> list[Row]:
    """The words that differ most, each with the sense that gains most in `corpus` and the one that loses most.

    `where` narrows `corpus` alone. Without `against`, the comparison is with all the other corpora.
    """
    at_least(0, top=top)
    at_least(1, min_count=min_count)

    def read() -> list[Row]:
        scope, reference = scope_of(graph, lexicon, corpus, where), scope_of(graph, lexicon, against)
        others = [name for name in reference.names if listed(against) or name not in scope.names]
        if not others or (others == scope.names and not scope.chosen):
            raise InputError(
                f"There is nothing to compare {corpus!r} with. Load and train another corpus, or name one."
            )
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
            row | {"definition": meaning[row["sense"]], "against_definition": meaning[row["against_sense"]]}
            for row in rows
        ]

    return graph.consistently(read)


def divergence(here: Counts, there: Counts) -> float:
    """Jensen-Shannon divergence in bits: 0 for equal shares, and 1 for no sense in common."""
    ours, theirs = _shares(here), _shares(there)
    return math.fsum(
        share / 2 * math.log2(2 * share / (share + other.get(key, 0)))
        for own, other in ((ours, theirs), (theirs, ours))
        for key, share in own.items()
    )


def chance_divergence(here: Counts, there: Counts) -> float:
    """What two samples of these sizes from one distribution show on average, to first order."""
    freedom = len(here.keys() | there.keys()) - 1
    return freedom / (8 * math.log(2)) * (1 / sum(here.values()) + 1 / sum(there.values()))


def _shares(counts: Counts) -> dict[str, float]:
    total = sum(counts.values())
    return {key: count / total for key, count in counts.items()}


def _compared(here: Counts, there: Counts) -> Row:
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
