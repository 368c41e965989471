"""Loads SemCor as examples of WordNet's senses."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from graphwsd.analysis.block import Block, Split
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import SEMCOR, WORDNET, Source
from graphwsd.loaders.loading import loading
from graphwsd.loaders.parsing import parse_blocks
from graphwsd.loaders.semcor_files import SemcorDocument, read_semcor
from graphwsd.loaders.text_writer import TextWriter
from graphwsd.workers import Workers


def load_semcor(graph: Graph, folder: Path, workers: Workers = Workers()) -> Source:
    skips: Counter[str] = Counter()
    with loading(graph, Source(SEMCOR, "examples", "en", WORDNET)) as load:
        writer = TextWriter(load)
        entries = {key: (lemma, pos) for key, lemma, pos in graph.stream("lexicon/entries", name=WORDNET)}
        for block, sentences in parse_blocks(_blocks(read_semcor(folder, entries, skips)), "en", workers):
            start = 0
            for sentence in sentences:
                sentence.start, start = start, start + len(sentence.text) + 1
                for at, mark in enumerate(sentence.marks):
                    lemma, pos = entries[mark.senses[0]]
                    sentence.marks[at] = mark._replace(lemma=lemma, pos=pos)
            writer.open_document(block.doc, block.metadata)
            writer.add_block(sentences)
        writer.finish()
        load.notes += [f"skipped the tags of {count:,} {cause}" for cause, count in sorted(skips.items())]
    return load.source


def _blocks(documents: Iterable[SemcorDocument]) -> Iterator[Block]:
    """The Brown Corpus's samples have 2,000 words, so each is one block."""
    for name, genre, sentences in documents:
        split = [Split(0, words, marks) for words, marks in sentences]
        yield Block(name, name, {"genre": genre}, split=split, size=sum(len(words) for words, _ in sentences))
