"""Stages the removal of each part of a load. What is to go is read from the graph, so half a load clears too."""

from collections.abc import Container, Iterable

from graphwsd.graph.client import Graph
from graphwsd.graph.journal import Change
from graphwsd.graph.texts import sentence_numbers

# What is derived from a sense or a synset, or no longer counts, and so goes with it.
DERIVED = ["HAS_SENSE", "IN_SYNSET", "TAGGED_IN", "OCCURS_IN", "FOUND_IN", "GENERALIZES_TO", "HAD_EXAMPLE"]
_SENSES = 500  # a batch


def clear_counts(change: Change, corpus: str, senses: Iterable[tuple[str, str]], tags: bool = False) -> None:
    """Of senses given by key and lexicon. With `tags`, what graphwsd tagged with them in the corpus goes too."""
    change.upkeep("remove/sense_counts", senses, _SENSES, corpus=corpus, tags=tags)


def senses_in(
    graph: Graph, corpus: str, lexicon: str | None = None, forms: Container[str] | None = None
) -> list[tuple[str, str]]:
    """The key and lexicon of each sense that has counts or tags in a corpus."""
    rows = graph.stream("text/senses_in", corpus=corpus, lexicon=lexicon)
    return [(key, own) for key, own, form in rows if forms is None or form in forms]


def clear_sentences(graph: Graph, change: Change, corpus: str) -> None:
    change.upkeep("remove/sentences", sentence_numbers(graph, corpus), 1000, corpus=corpus)


def clear_text(graph: Graph, change: Change, corpus: str) -> None:
    clear_counts(change, corpus, senses_in(graph, corpus))
    change.run("remove/generalizations", corpus=corpus, lexicon=None)
    change.run("remove/seeds", corpus=corpus)
    change.run("remove/fills", corpus=corpus)
    clear_sentences(graph, change, corpus)
    change.run("remove/documents", corpus=corpus, first=0)


def unlink(change: Change, kind: str, rows: Iterable[str], **where: object) -> None:
    """Take each "sense" or "synset" out of a lexicon's structure, before a reload puts it back."""
    change.upkeep(f"remove/{kind}_links", rows, types=["HAS_SENSE", "IN_SYNSET"] if kind == "sense" else [], **where)


def unlink_base(graph: Graph, change: Change, **where: object) -> list[str]:
    """Remove the links that an extension wrote from its base's senses and synsets. Gives those synsets' names."""
    [linked] = graph.read("lexicon/linked_by", **where)
    for kind in ("sense", "synset"):
        change.upkeep(f"remove/{kind}_links", linked[f"{kind}s"], types=[], **where)
    return linked["synsets"]


def delete(change: Change, kind: str, rows: list[str], **where: object) -> None:
    change.upkeep(f"remove/{kind}_links", rows, types=DERIVED, **where)
    change.upkeep(f"remove/{kind}s", rows, **where)


def prune(change: Change) -> None:
    """Remove all slots and words that nothing refers to any more."""
    change.run("remove/unused_slots", rows=None)
    change.run("remove/unused_lemmas", rows=None)
