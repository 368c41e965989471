"""The steps that read a lexicon and its examples from the graph."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from graphwsd.analysis.seeds import CountedSeed, Seed, seeds_of
from graphwsd.analysis.sentence import Mark, Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import Arrays, Strings, strings
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import Source
from graphwsd.graph.texts import stored_seeds, stored_sentences
from graphwsd.lexicon.info import LexiconInfo
from graphwsd.lexicon.lexicon import Lexicon, lexicon_arrays
from graphwsd.model.examples import Examples, extract
from graphwsd.model.steps import step
from graphwsd.progress import bar


@step("lexicon_arrays")
def read_lexicon(lexicon_info: LexiconInfo, graph: Graph) -> Arrays:
    senses = [dict(row.items()) for row in graph.stream("lexicon/senses", lexicon=lexicon_info.name)]
    synsets = [dict(row.items()) for row in graph.stream("lexicon/synsets", lexicon=lexicon_info.synsets_of)]
    return lexicon_arrays(lexicon_info.synsets_of, senses, synsets)


def tagged_sentences(graph: Graph, source: Source) -> Iterator[tuple[int, Sentence]]:
    """Each sentence that has examples, with its block."""
    stored = bar(f"reading {source.name}", "sentences", stored_sentences(graph, source.name), source.sentences)
    return ((one.block, one.sentence()) for one in stored if one.marks)


def judged_sentences(graph: Graph, examples: Examples, source: Source) -> Iterator[tuple[int, Sentence, list[Mark]]]:
    """Each tagged sentence with its block and only the marks that hold, and then the marks that are overruled."""
    holds = iter(examples.holds_in(source).tolist())
    for block, sentence in tagged_sentences(graph, source):
        marks = [(mark, next(holds)) for mark in sentence.marks]
        sentence.marks = [mark for mark, held in marks if held]
        yield block, sentence, [mark for mark, held in marks if not held]


@step("extracts", each="example_sources")
def extract_examples(source: Source, graph: Graph) -> Arrays:
    return extract(tagged_sentences(graph, source))


@step("examples", saved=False)
def join_examples(lexicon: Lexicon, example_sources: list[Source], extracts: list[Arrays], held_out: list) -> Examples:
    return Examples(lexicon, example_sources, extracts, held_out)


@step("stored_seeds", each="example_sources")
def read_seeds(source: Source, graph: Graph) -> Arrays:
    rows = stored_seeds(graph, source.name)
    numbers = np.array([(count, given) for _, count, given in rows], np.int64).reshape(-1, 2)
    return {"numbers": numbers, **strings("fields", (field for seed, _, _ in rows for field in seed))}


def seeds_in(arrays: Arrays) -> Iterator[tuple[Seed, int, bool]]:
    """Each seed of a source, with its count and whether it was given as such."""
    fields, size = Strings(arrays, "fields").all(), len(Seed._fields)
    return zip(map(Seed, *(fields[at::size] for at in range(size))), *arrays["numbers"].T.tolist(), strict=True)


@step("seeds", saved=False)
def count_seeds(
    examples: Examples, stored_seeds: list[Arrays], held_out_seeds: list, graph: Graph
) -> list[CountedSeed]:
    """Less what overruled and held-out examples attest."""
    less = Counter(held_out_seeds)
    for source in (source for source in examples.sources if not examples.holds_in(source).all()):
        for _, sentence, marks in judged_sentences(graph, examples, source):
            less.update((source.name, seed) for mark in marks for seed in seeds_of(Syntax(sentence), mark))
    return [
        CountedSeed(seed, count - less.get((source.name, seed), 0), given, given and source.by_user)
        for source, arrays in zip(examples.sources, stored_seeds, strict=True)
        for seed, count, given in seeds_in(arrays)
    ]
