"""Loads WordNet: its senses, its examples as tagged sentences, and its verbs' seeds and definitions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from graphwsd.analysis.seeds import Seed
from graphwsd.analysis.sentence import Mark
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET, Source
from graphwsd.lexicon.inflections import Inflections
from graphwsd.loaders.loading import loading
from graphwsd.loaders.parsing import parse_texts
from graphwsd.loaders.senses import LexiconRows, Sense, write_lexicon
from graphwsd.loaders.text_writer import TextWriter
from graphwsd.workers import Workers


def load_wordnet(graph: Graph, rows: LexiconRows, workers: Workers = Workers(), name: str = WORDNET) -> Source:
    members = defaultdict(list)
    for sense in rows.senses:
        members[sense.synset].append(sense)
    inflections = Inflections("en", rows.irregular)
    examples = [(synset.id, text) for synset in rows.synsets for text in synset.examples]
    definitions = [f"to {synset.definition}" for synset in rows.synsets if synset.pos == "v"]

    with loading(graph, Source(name, "wordnet", "en", name)) as load:
        writer = TextWriter(load)
        write_lexicon(graph, load.change, load.source, rows, replaces=load.old is not None)
        sentences = parse_texts([*(text for _, text in examples), *definitions], "en", workers)
        writer.open_document("examples", {"genre": "dictionary"})
        for (synset, _), sentence in zip(examples, sentences, strict=False):
            sentence.marks = example_marks(inflections, members[synset], sentence.words, sentence.lemmas)
            writer.add_block([sentence])
        writer.open_document("verb definitions", {"genre": "dictionary"})
        for sentence in sentences:
            writer.add_block([sentence])
        writer.tallies.give_seeds(_entry_seeds(rows.senses))
        writer.finish()
    return load.source


def example_marks(
    inflections: Inflections, senses: Sequence[Sense], words: Sequence[str], lemmas: Sequence[str]
) -> list[Mark]:
    """The one word that a synset's example illustrates: the longest of its members that occurs."""
    marks = [
        Mark(found[0], sense.lemma, sense.pos, (sense.key,))
        for sense in senses
        if (found := inflections.locate(sense.lemma, sense.pos, words, lemmas))
    ]
    return sorted(marks, key=lambda mark: -len(mark.tokens))[:1]


def _entry_seeds(senses: Sequence[Sense]) -> Iterator[Seed]:
    for sense in senses:
        if sense.pos == "v" and "_" in sense.lemma:
            yield Seed(sense.key, sense.lemma, "phrase", "", sense.lemma.replace("_", " "))
        yield from (Seed(sense.key, sense.lemma, "frame", "", frame) for frame in sense.frames)
