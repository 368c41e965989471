"""Trains conceptual density on a corpus's slots, and stores what the cover chose in the graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from graphwsd.arrays import Arrays, Strings, ragged, strings
from graphwsd.cues.density import compile_density
from graphwsd.graph.client import Graph
from graphwsd.graph.journal import Change
from graphwsd.lexicon.cover import Coverage
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.loaders.tallies import log_dice

CLASS = 20  # nouns of a slot, the most strongly associated: a class of thousands generalizes to nothing


def read_fills(graph: Graph, corpus: str) -> Arrays:
    rows = sorted(map(tuple, graph.stream("text/fills", corpus=corpus)))
    return {
        **strings("slots", (slot for slot, _, _ in rows)),
        **strings("nouns", (noun for _, nouns, _ in rows for noun in nouns)),
        **ragged("counts", [counts for _, _, counts in rows]),
    }


def slots_of(fills: Iterable[Arrays]) -> Iterator[tuple[str, list[str], list[int]]]:
    for arrays in fills:
        nouns, counts, at = (
            Strings(arrays, "nouns").all(),
            arrays["counts"].tolist(),
            arrays["counts.at"].tolist(),
        )
        for slot, start, end in zip(Strings(arrays, "slots").all(), at, at[1:], strict=False):
            yield slot, nouns[start:end], counts[start:end]


def generalize(graph: Graph, lexicon: Lexicon, fills: Sequence[Arrays]) -> Arrays:
    classes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    totals: Counter[str] = Counter()
    for slot, nouns, counts in slots_of(fills if len(lexicon.arrays["hypernyms"]) else ()):
        for noun, count in zip(nouns, counts, strict=True):
            if f"{noun} n" in lexicon.lemma_ids:
                classes[slot][noun] += count
                totals[noun] += count
    cut = {}
    for slot, own in classes.items():
        if (size := own.total()) and len(own) > 1:
            cut[slot] = sorted(own, key=lambda noun: (-log_dice(own[noun], size, totals[noun]), noun))[:CLASS]
    words = sorted(set().union(*cut.values()))
    rows = graph.stream("density/coverage", words=words, language=lexicon.language, lexicon=lexicon.name)
    return compile_density(lexicon, cut, Coverage.of_rows(rows))


def write_generalizations(change: Change, lexicon: Lexicon, corpus: str, density: Arrays) -> None:
    slots, covers = Strings(density, "slots").all(), Strings(density, "covers").all()
    chosen = zip(
        *(part.tolist() for part in np.divmod(density["chosen"], 1 << 32)),
        density["densities"].tolist(),
        covers,
        strict=True,
    )
    rows = ((slots[slot], lexicon.names[synset], value, nouns.split()) for slot, synset, value, nouns in chosen)
    change.run("remove/generalizations", corpus=corpus, lexicon=lexicon.name)
    change.write("density/write", rows, corpus=corpus, lexicon=lexicon.name)
