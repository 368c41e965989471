"""Reads tables of examples as `graphwsd load examples` does, but against WordNet's files and not a graph."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from graphwsd.analysis.sentence import Sentence
from graphwsd.errors import InputError
from graphwsd.loaders.example_tables import read_examples
from graphwsd.loaders.loading import Problems
from graphwsd.loaders.sense_index import Entry, SenseIndex
from graphwsd.loaders.senses import LexiconRows
from graphwsd.progress import log
from graphwsd.workers import Workers


class _WordNetKeys(SenseIndex):
    def __init__(self, wordnet: LexiconRows) -> None:
        irregular = defaultdict(list)
        for inflected, bases in wordnet.irregular.items():
            form, pos = inflected.rsplit(" ", 1)
            for base in bases.split():
                irregular[base, pos].append(form)
        self._entries = {s.key: Entry(s.key, s.lemma, s.pos, irregular[s.lemma, s.pos]) for s in wordnet.senses}

    def fetch(self, keys: Iterable[str]) -> None:
        """All are at hand."""

    def unknown(self, key: str, word: str) -> str:
        return f"WordNet has no sense {key!r}"


def table_sentences(tables: Sequence[Path], wordnet: LexiconRows) -> list[Sentence]:
    """Rows that cannot be used, such as those for an extension's own senses, are counted and left out."""
    found = []
    for table in tables:
        problems = Problems()
        sentences, _ = read_examples(table, "utf-8", "en", _WordNetKeys(wordnet), problems, Workers())
        try:
            problems.check()
        except InputError as error:
            *rows, _ = str(error).splitlines()
            log.warning("Rows left out: %d. The first is %s.", len(rows), rows[0])
        if not (marked := [sentence for sentence in sentences if sentence.marks]):
            raise InputError(f"{table} has no sentence with a WordNet sense key.")
        found += marked
    return found
