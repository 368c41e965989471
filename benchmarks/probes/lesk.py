"""NLTK's Lesk, given the tokens, lemmas and parts of speech."""

from typing import Any

import nltk
from nltk.wsd import lesk

from benchmarks.probes.answers import keys
from benchmarks.probes.timing import Row, throughput
from graphwsd.downloads.corpora import corpus_path

nltk.data.path.append(str(corpus_path("wordnet").parent.parent))


def _synsets(sentence: Row) -> list[Any]:
    """To NLTK, a satellite adjective is a part of speech of its own."""
    tokens = sentence["tokens"]
    return [
        lesk(tokens, lemma, pos) or (lesk(tokens, lemma, "s") if pos == "a" else None)
        for _, lemma, pos in sentence["targets"]
    ]


def speed(sentences: str, seconds: float) -> Row:
    return throughput(lambda some: list(map(_synsets, some)), sentences, seconds) | {"version": nltk.__version__}


def answers(sentences: str) -> Row:
    return keys(_synsets, sentences)
