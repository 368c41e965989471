"""Loads SemCor, in the XML that NLTK distributes, as examples of WordNet's senses."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from defusedxml import ElementTree

from graphwsd.analysis.block import Block, Split
from graphwsd.analysis.sentence import Mark
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import SEMCOR, WORDNET, Source
from graphwsd.loaders.loading import loading
from graphwsd.loaders.parsing import parse_blocks
from graphwsd.loaders.text_writer import TextWriter
from graphwsd.workers import Workers

# The letter in a file's name is its section of the Brown Corpus.
_GENRES = {
    "a": "news",
    "b": "editorial",
    "c": "reviews",
    "d": "religion",
    "e": "hobbies",
    "f": "lore",
    "g": "belles-lettres",
    "h": "government",
    "j": "learned",
    "k": "fiction",
    "l": "mystery",
    "m": "science-fiction",
    "n": "adventure",
    "p": "romance",
    "r": "humor",
}


class SemcorDocument(NamedTuple):
    name: str
    genre: str
    sentences: list[tuple[list[str], list[Mark]]]


def read_semcor(folder: Path, keys: Container[str], skips: Counter[str]) -> Iterator[SemcorDocument]:
    """The documents in order of name. `skips` counts, by cause, the tags that are not among `keys`."""
    for path in sorted(folder.glob("**/br-*.xml"), key=lambda path: path.name):
        sentences = []
        for element in ElementTree.parse(path).iter("s"):
            words: list[str] = []
            marks = []
            for token in element:
                first = len(words)
                words += (token.text or "").replace("_", " ").split()
                if len(words) > first and (senses := _senses(token.attrib, keys, skips)):
                    marks.append(Mark(tuple(range(first, len(words))), senses=senses))
            if words:
                sentences.append((words, marks))
        yield SemcorDocument(path.stem, _GENRES.get(path.stem[3], "other"), sentences)


def _senses(attributes: dict[str, str], keys: Container[str], skips: Counter[str]) -> tuple[str, ...]:
    if "lexsn" not in attributes:
        return ()
    if "pn" in attributes and "rdf" in attributes:
        skips["names"] += 1
        return ()
    senses = re.sub(r"\(\w+\)", "", attributes["lexsn"])  # a head adjective's "(a)" is no part of a key
    written = [f"{attributes.get('lemma', '')}%{sense}".lower() for sense in senses.split(";")]
    found = tuple(key for key in written if key in keys)
    if not found:
        skips["senses that WordNet lacks"] += 1
    return found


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
