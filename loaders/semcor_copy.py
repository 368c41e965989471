"""Gives another English wordnet SemCor's examples, from the parsed sentences that the graph has."""

from itertools import groupby
from operator import attrgetter

from graphwsd.graph.client import Graph
from graphwsd.graph.sources import SEMCOR, WORDNET
from graphwsd.graph.texts import numbers_for, stored_sentences
from graphwsd.loaders.senses import Sense
from graphwsd.loaders.text_writer import TextWriter
from graphwsd.progress import bar


def semcor_senses(senses: list[Sense], same: dict[str, tuple[str, int, int]]) -> dict[str, Sense]:
    """By WordNet's key, the sense with the same word and synset, or else with the same key."""
    found = {sense.key: sense for sense in senses if "%" in sense.key and sense.key not in same}
    matched = sorted(
        (sense for sense in senses if sense.key in same), key=lambda sense: sense.key == same[sense.key][0]
    )
    return found | {same[sense.key][0]: sense for sense in matched}


def semcor_sentences(graph: Graph, senses: dict[str, Sense]) -> set[int]:
    """The numbers of those that have an example of these senses."""
    return numbers_for(graph, "text/with_examples", "keys", senses, corpus=SEMCOR, lexicon=WORDNET)


def copy_semcor(graph: Graph, writer: TextWriter, senses: dict[str, Sense], numbers: set[int]) -> int:
    """Gives the number of tags in those sentences that the wordnet has no sense for."""
    genres = dict(map(tuple, graph.stream("text/documents", corpus=SEMCOR)))
    stored = bar(f"copying {SEMCOR}", "sentences", stored_sentences(graph, SEMCOR, numbers), len(numbers))
    lost = 0
    for (number, name), own in groupby(stored, attrgetter("document_number", "document")):
        sentences = [one.sentence() for one in own]
        for sentence in sentences:
            marks, sentence.marks = sentence.marks, []
            for mark in marks:
                if sense := senses.get(mark.senses[0]):
                    sentence.marks.append(mark._replace(lemma=sense.lemma, pos=sense.pos, senses=(sense.key,)))
            lost += len(marks) - len(sentence.marks)
        writer.open_document(name, {"genre": genres[number]} if genres[number] else {})
        writer.add_block(sentences)
    writer.finish()
    return lost
