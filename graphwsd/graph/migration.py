"""Brings a graph of format 1 to format 2. Each step can be repeated, so a migration that is cut short carries on.

Format 2 adds an undo log, the hash of each sentence's letters, and the order of the user's annotations.
"""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from graphwsd.analysis.identity import letters_hash
from graphwsd.graph import clearing
from graphwsd.graph.client import Graph, Refused
from graphwsd.graph.journal import BATCH, Change, decoded, execute
from graphwsd.graph.sources import Source, all_sources, record_source, remove_source
from graphwsd.graph.texts import stored_sentences
from graphwsd.progress import bar, log

# Of a load that cannot be finished, these still run: patterns that have no sentence, and the measures of subtrees.
_SAVED = ("text/write_seeds", "density/measure")


def migrate(graph: Graph) -> None:
    """The caller holds the write lock."""
    log.info("Upgrading the graph from format 1 to 2. Earlier releases cannot open it afterwards.")
    graph.create_schema()
    _run(graph, "migrate/begin")
    _finish_inherited(graph)
    orders = count(1)
    for source in all_sources(graph).values():  # by name, which is how format 1 chose between two corrections
        _identify(graph, source, orders)
    _run(graph, "migrate/end")


def _run(graph: Graph, name: str, /, **parameters: Any) -> None:
    with graph.session(write=True) as session:
        execute(session, name, **parameters)


def _identify(graph: Graph, source: Source, orders: Iterator[int]) -> None:
    stored = iter(bar(f"upgrading {source.name}", "sentences", stored_sentences(graph, source.name), source.sentences))
    while batch := list(islice(stored, BATCH)):
        hashes = [(one.number, letters_hash(one.sentence())) for one in batch]
        _run(graph, "migrate/write_hashes", rows=hashes, corpus=source.name)
        if source.by_user:
            ordered = [(one.number, next(orders)) for one in batch if one.marks]
            _run(graph, "migrate/write_orders", rows=ordered, corpus=source.name)


def _finish_inherited(graph: Graph) -> None:
    """Apply the rest of a change that format 1 began. It kept no undo log, so a refusal leaves the load unfinished."""

    def parameters(step: int) -> dict[str, Any]:
        [batch] = graph.read("migrate/batch", step=step)
        return decoded(batch["parameters"])

    batches = [(row["name"], row["step"]) for row in graph.read("migrate/inherited")]
    if not batches:
        return
    for name, step in batches:
        if name in ("sources/set", "sources/delete"):
            given = parameters(step)
            _run(graph, "migrate/mark_unfinished", source=given.get("source", given))
        elif name == "training/record":
            _run(graph, "migrate/forget_training", **parameters(step))
    saved = [(name, parameters(step)) for name, step in batches if name in _SAVED]
    for attempt in ((name, parameters(step)) for name, step in batches), saved:
        try:
            with graph.change() as change:
                for name, given in attempt:
                    _restage(graph, change, name, given)
            return
        except Refused as error:
            _run(graph, "migrate/disinherit")
            log.warning("Neo4j refuses the rest of a change that release 0.2.0 began: %s", error.cause)
            log.warning("It is given up. `graphwsd status` says what to do.")


def _restage(graph: Graph, change: Change, name: str, given: dict[str, Any]) -> None:
    """Stage what one batch of format 1 meant."""
    corpus = given.get("corpus", "")
    match name:
        case "text/delete_sense_counts":
            senses = clearing.senses_in(graph, corpus, given["lexicon"], given["lemmas"] and set(given["lemmas"]))
            clearing.clear_counts(change, corpus, senses, tags=True)
        case "density/delete":
            change.run("remove/generalizations", **given)
        case "text/delete_seeds" | "text/delete_fills" | "text/delete_documents":
            change.run(name.replace("text/delete_", "remove/"), corpus=corpus, first=0)
        case "text/delete_sentences":
            clearing.clear_sentences(graph, change, corpus)
        case "lexicon/unlink_senses":
            clearing.unlink(change, "sense", **given)
        case "lexicon/unlink_synsets":
            clearing.unlink(change, "synset", **given)
        case "lexicon/delete_senses":
            clearing.delete(change, "sense", **given)
        case "lexicon/delete_synsets":
            clearing.delete(change, "synset", **given)
        case "sources/prune_slots" | "sources/prune_lemmas":
            change.run(name.replace("sources/prune_", "remove/unused_"), rows=None)
        case "sources/set":
            record_source(change, Source(**given["source"]))
        case "sources/delete":
            remove_source(change, all_sources(graph)[given["name"]])
        case "training/record":
            change.run(name, **given, taught="{}")
        case _:
            rows = given.pop("rows")
            if name == "lexicon/write_senses":
                change.write("text/write_lemmas", sorted({(row[0], row[1]) for row in rows}), **given)
            change.write(name, rows, **given)
