"""Reads stored text back, so that training never needs a source file or a parser."""

from collections.abc import Iterator
from typing import NamedTuple

from graphwsd.database.graph import Graph
from graphwsd.text.packing import unpack
from graphwsd.text.seeds import Seed
from graphwsd.text.sentence import Mark, Sentence


class Stored(NamedTuple):
    number: int
    block: int
    document: str
    start: int
    text: str
    parse: str
    marks: list[tuple[list[int], str, str, str]]  # tokens, lemma, part of speech and sense
    document_number: int

    def sentence(self) -> Sentence:
        sentence = unpack(self.text, self.start, self.parse)
        sentence.marks = [Mark(tuple(tokens), lemma, pos, (key,)) for tokens, lemma, pos, key in sorted(self.marks)]
        return sentence


def stored_sentences(graph: Graph, corpus: str) -> Iterator[Stored]:
    return (Stored(*record) for record in graph.stream("text/sentences", corpus=corpus))


def stored_seeds(graph: Graph, source: str) -> list[tuple[Seed, int, bool]]:
    """Each seed with its count, and whether it was given as such, with no sentence."""
    rows = map(tuple, graph.stream("text/seeds", source=source))
    return sorted((Seed(*row[:5]), row[5], row[6]) for row in rows)
