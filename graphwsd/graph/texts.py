"""Reads stored text back, so that training never needs a source file or a parser."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from graphwsd.analysis.packing import unpack
from graphwsd.analysis.seeds import Seed
from graphwsd.analysis.sentence import Mark, Sentence
from graphwsd.graph.client import Graph

_ASKED = 5000  # items in one query


class Stored(NamedTuple):
    number: int
    block: int
    document: str
    start: int
    text: str
    parse: str
    marks: list[tuple[list[int], str, str, str, int, bool]]  # tokens, lemma, part of speech, sense, order, replaced
    document_number: int

    def sentence(self) -> Sentence:
        sentence = unpack(self.text, self.start, self.parse)
        sentence.marks = self.annotations(replaced=False)
        return sentence

    def annotations(self, replaced: bool) -> list[Mark]:
        """Those that a later one on this sentence has replaced, or the others."""
        own = sorted(mark[:5] for mark in self.marks if mark[5] == replaced)
        return [Mark(tuple(tokens), lemma, pos, (key,), order=order) for tokens, lemma, pos, key, order in own]


def in_parts(graph: Graph, name: str, parameter: str, items: Iterable[Any], /, **others: Any) -> Iterator[Any]:
    """The records of a statement that unwinds a list of any length."""
    items = iter(items)
    while part := list(islice(items, _ASKED)):
        yield from list(graph.stream(name, **{parameter: part}, **others))


def numbers_for(graph: Graph, name: str, parameter: str, items: Iterable[Any], /, **others: Any) -> set[int]:
    """The same, for a statement that collects sentences' numbers."""
    return {number for [numbers] in in_parts(graph, name, parameter, items, **others) for number in numbers}


def sentence_numbers(graph: Graph, corpus: str) -> list[int]:
    return sorted(graph.read("text/numbers", corpus=corpus)[0]["numbers"])


def stored_sentences(graph: Graph, corpus: str, numbers: Iterable[int] | None = None) -> Iterator[Stored]:
    """In order. Without `numbers`, all."""
    numbers = sentence_numbers(graph, corpus) if numbers is None else sorted(numbers)
    return (Stored(*record) for record in in_parts(graph, "text/sentences", "numbers", numbers, corpus=corpus))


def sentences_like(graph: Graph, corpus: str, hashes: Iterable[int]) -> set[int]:
    """The numbers of those that have one of these hashes of letters."""
    return numbers_for(graph, "text/alike", "hashes", hashes, corpus=corpus)


def in_blocks_of(graph: Graph, corpus: str, numbers: Iterable[int]) -> set[int]:
    """The numbers of some sentences, and of all that are their context."""
    return numbers_for(graph, "text/blocks", "numbers", sorted(numbers), corpus=corpus)


def stored_seeds(graph: Graph, source: str, verbs: list[str] | None = None) -> list[tuple[Seed, int, bool]]:
    """Each seed with its count, and whether it was given as such, with no sentence."""
    rows = map(tuple, graph.stream("text/seeds", source=source, verbs=verbs))
    return sorted((Seed(*row[:5]), row[5], row[6]) for row in rows)
