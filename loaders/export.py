"""Examples or an inventory as the rows of a table that loads again."""

import re
from collections.abc import Iterator
from operator import itemgetter

from graphwsd.analysis.packing import pack
from graphwsd.analysis.sentence import as_written
from graphwsd.errors import InputError
from graphwsd.formats.spreadsheet import spell_place
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import all_sources, source_named
from graphwsd.graph.texts import stored_seeds, stored_sentences
from graphwsd.loaders import example_tables, inventory
from graphwsd.progress import log

_SEED_COLUMNS = {"pattern": "noun", "phrase": "phrase", "frame": "frame"}


def export(graph: Graph, name: str, examples: bool = False) -> tuple[list[str], list[dict[str, str]]]:
    """The columns and the rows. An inventory gives its senses, or on request its `examples`."""
    source = source_named(all_sources(graph), name)
    if source.kind == "inventory" and not examples:
        if source.has_examples:
            log.info("These are the senses of %s. --examples writes its examples.", name)
        return list(inventory.COLUMNS), graph.read("lexicon/export", name=name)
    if source.kind == "inventory" and not source.has_examples:
        raise InputError(f"{name} holds only senses. Leave --examples out.")
    if source.kind not in ("inventory", "examples"):
        raise InputError(f"{name} holds no examples or inventory of yours. `graphwsd db dump` saves everything.")
    return list(example_tables.COLUMNS), graph.consistently(lambda: list(_examples(graph, name)))


def _examples(graph: Graph, name: str) -> Iterator[dict[str, str]]:
    """In the order of the annotations, so that the same ones hold when the rows are loaded."""
    rows = []
    for stored in stored_sentences(graph, name):
        sentence = stored.sentence()
        sentence.start = 0  # since a place counts from the start of its row's sentence
        sentence.text = text = re.sub(r"\s", " ", sentence.text).rstrip()  # a cell's line breaks do not survive
        parse = example_tables.sealed(text, pack(sentence))
        tagged = [token for mark in sentence.marks for token in mark.tokens]
        orders: set[int] = set()
        for mark in sentence.marks:
            word, spans = as_written(sentence, mark.tokens)
            place = {"word": word, "place": spell_place(spans), "lemma": mark.lemma}
            also = "yes" if mark.order in orders and len(set(tagged)) < len(tagged) else ""  # a word with two senses
            orders.add(mark.order)
            rows.append(
                (mark.order, {"sense": mark.senses[0], "sentence": text, **place, "parse": parse, "also": also})
            )
    yield from (row for _, row in sorted(rows, key=itemgetter(0)))
    for seed, _, given in stored_seeds(graph, name):
        if given:
            yield {
                "sense": seed.key,
                "lemma": seed.lemma,
                "relation": seed.relation,
                _SEED_COLUMNS[seed.kind]: seed.text,
            }
