"""Senses in sentences, whether people gave them or graphwsd did."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from graphwsd.analysis.sentence import word_spans
from graphwsd.analysis.syntax import Syntax, filler_id, slot_id
from graphwsd.graph.clearing import clear_counts
from graphwsd.graph.client import Graph
from graphwsd.graph.journal import Change
from graphwsd.graph.texts import in_parts

Occurrence = tuple[str, int, dict[str, Any]]  # sense key, sentence number, the relationship's properties


def occurrence(syntax: Syntax, tokens: tuple[int, ...], pos: str, corpus: str, language: str) -> dict[str, Any]:
    """The properties of HAS_EXAMPLE and TAGGED_IN: where the word is, and its collocates there."""
    head = syntax.head_of(tokens, pos)
    return {
        "corpus": corpus,
        "tokens": tokens,
        "spans": [end for span in word_spans(syntax.sentence, tokens) for end in span],
        "slots": [slot_id(language, anchor, relation) for relation, anchor in syntax.slots(head, tokens)],
        "fillers": [filler_id(word, relation) for relation, word in syntax.fillers(head, tokens)],
    }


class Occurrences:
    """Counts occurrences as they come, and then stages each sense's totals."""

    def __init__(self, change: Change, corpus: str, lexicon: str) -> None:
        self._change, self._where = change, {"corpus": corpus, "lexicon": lexicon}
        self._counts: Counter[str] = Counter()
        self._slots: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.expected: defaultdict[str, float] = defaultdict(float)  # the tagger's summed probabilities

    def count(self, row: Occurrence, sign: int = 1) -> Occurrence:
        key, _, properties = row
        self._counts[key] += sign
        slots = self._slots[key]
        for slot in properties["slots"]:
            slots[slot] += sign
        return row

    def reopen(self, graph: Graph) -> None:
        """Count in the stored totals of the senses so far, which are removed to be written again."""
        keys = sorted(self._counts)
        for key, count, slots in in_parts(graph, "text/sense_counts", "keys", keys, **self._where):
            self._counts[key] += count
            self._slots[key].update(dict(slots))
        clear_counts(self._change, self._where["corpus"], ((key, self._where["lexicon"]) for key in keys))

    def finish(self) -> None:
        self._change.write("text/write_sense_counts", self._totals(), 1000, **self._where)

    def _totals(self) -> Iterator[tuple[str, int, float, list[tuple[str, int]]]]:
        for key in sorted((+self._counts).keys() | self.expected.keys()):
            count = self._counts[key]
            yield key, count, round(float(self.expected.get(key, count)), 3), sorted((+self._slots[key]).items())
