"""pywsd with its defaults, in its last release on WordNet 3.0."""

from importlib.metadata import version
from typing import Any

from pywsd import disambiguate, simple_lesk
from pywsd.utils import lemmatize_sentence

from benchmarks.probes.answers import keys
from benchmarks.probes.timing import Row, throughput


def speed(sentences: str, seconds: float) -> Row:
    found = throughput(lambda some: [disambiguate(one["text"]) for one in some], sentences, seconds, batch=16)
    return found | {"version": version("pywsd")}


def _synsets(sentence: Row) -> list[Any]:
    """The call that `disambiguate` makes for each word, but with the given lemma and part of speech."""
    context = " ".join(lemmatize_sentence(sentence["text"]))
    return [simple_lesk(context, lemma, pos=pos, context_is_lemmatized=True) for _, lemma, pos in sentence["targets"]]


def answers(sentences: str) -> Row:
    return keys(_synsets, sentences)
