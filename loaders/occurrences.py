"""Senses in sentences, whether people gave them or graphwsd did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from graphwsd.database.journal import Change
from graphwsd.text.collocations import Syntax, slot_id
from graphwsd.text.sentence import word_spans

Row = tuple[str, int, dict[str, Any]]  # sense key, sentence number, the relationship's properties


def occurrence(syntax: Syntax, tokens: tuple[int, ...], pos: str, corpus: str, language: str) -> dict[str, Any]:
    """The properties of HAS_EXAMPLE and TAGGED_IN: where the word is, and its collocates there."""
    head = syntax.head_of(tokens, pos)
    return {
        "corpus": corpus,
        "tokens": tokens,
        "spans": [end for span in word_spans(syntax.sentence, tokens) for end in span],
        "slots": [slot_id(language, anchor, relation) for relation, anchor in syntax.slots(head, tokens)],
        "fillers": [f"{word.pos}|{relation}|{word.form}" for relation, word in syntax.fillers(head, tokens)],
    }


class Occurrences:
    """Stages occurrences as they come, and then each sense's counts."""

    def __init__(self, change: Change, relationship: str, corpus: str, lexicon: str) -> None:
        self._change, self._relationship = change, relationship
        self._where = {"corpus": corpus, "lexicon": lexicon}
        self._counts: Counter[str] = Counter()
        self._slots: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.expected: defaultdict[str, float] = defaultdict(float)  # the tagger's summed probabilities

    def count(self, row: Row) -> Row:
        key, _, properties = row
        self._counts[key] += 1
        self._slots[key].update(properties["slots"])
        return row

    def write(self, rows: Iterable[Row]) -> None:
        self._change.write("text/write_occurrences", map(self.count, rows), type=self._relationship, **self._where)

    def finish(self) -> int:
        self._change.write("text/write_sense_counts", self._totals(), 1000, **self._where)
        return self._counts.total()

    def _totals(self) -> Iterator[tuple[str, int, float, list[tuple[str, int]]]]:
        for key in sorted(self._counts.keys() | self.expected.keys()):
            count = self._counts[key]
            yield key, count, round(float(self.expected.get(key, count)), 3), sorted(self._slots[key].items())
