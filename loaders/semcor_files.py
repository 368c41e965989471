"""Reads SemCor's XML, as NLTK distributes it."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from defusedxml import ElementTree

from graphwsd.analysis.sentence import Mark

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
