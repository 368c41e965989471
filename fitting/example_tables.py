"""Reads tables of examples as `graphwsd load examples` does, but against WordNet's files and not a graph."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.typography import entry_form
from graphwsd.errors import InputError
from graphwsd.formats.tables import read_table
from graphwsd.lexicon.sense_names import Entry
from graphwsd.loaders.example_tables import read_examples
from graphwsd.loaders.inventory import COLUMNS, pos_of
from graphwsd.loaders.loading import Problems
from graphwsd.loaders.sense_index import SenseIndex
from graphwsd.loaders.senses import LexiconRows, Sense, Synset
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


def add_senses(wordnet: LexiconRows, inventory: Path) -> None:
    """An extension's senses, without their links. As in the graph, each is a synset of its own name."""
    for _, row in read_table(inventory, columns=COLUMNS, required=["lemma", "pos", "sense"]):
        key, lemma, pos = row["sense"], entry_form(row["lemma"]), pos_of(row)
        wordnet.synsets.append(Synset(key, key, pos, [lemma], row["definition"], "", []))
        wordnet.senses.append(Sense(key, lemma, pos, key, lemma, 0, 0, []))


def table_sentences(tables: Sequence[Path], wordnet: LexiconRows) -> list[Sentence]:
    """Rows that cannot be used, such as those for an extension's own senses, are counted and left out."""
    found = []
    for table in tables:
        problems = Problems()
        sentences, _ = read_examples(table, "utf-8", "en", _WordNetKeys(wordnet), problems, Workers())
        try:
            problems.check()
        except InputError as error:
            log.warning("Rows left out: %d. The first is %s.", len(problems), str(error).splitlines()[0])
        if not (marked := [sentence for sentence in sentences if sentence.marks]):
            raise InputError(f"{table} has no sentence with a WordNet sense key.")
        found += marked
    return found
