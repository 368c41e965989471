"""Checks the sense keys of examples against the graph."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graphwsd.analysis.typography import entry_form
from graphwsd.formats.evaluation_xml import key_spellings
from graphwsd.graph.client import Graph


class Entry(NamedTuple):
    key: str
    lemma: str
    pos: str
    irregular: list[str]


class SenseIndex:
    def __init__(self, graph: Graph, lexicon: str, source: str = "", staged: Sequence[Entry] = ()) -> None:
        """`staged` are the senses that the same change writes, in place of those that `source` has in the graph."""
        self._graph, self._lexicon, self._source, self._staged = graph, lexicon, source, staged
        self._entries: dict[str, Entry | None] = {entry.key: entry for entry in staged}

    def fetch(self, keys: Iterable[str]) -> None:
        """Look many keys up in one query, ahead of `get`."""
        new = {spelling for key in keys for spelling in key_spellings(key[:500])} - self._entries.keys()
        self._entries |= dict.fromkeys(new)
        for row in self._graph.read("lexicon/find_senses", keys=sorted(new), lexicon=self._lexicon) if new else ():
            if row["source"] != self._source:
                self._entries[row["key"]] = Entry(row["key"], row["lemma"], row["pos"], row["irregular"] or [])

    def get(self, key: str) -> Entry | None:
        return next(filter(None, map(self._entries.get, key_spellings(key))), None)

    def unknown(self, key: str, word: str) -> str:
        """Why a key is refused, with the keys that its word does have."""
        form = entry_form(key.partition("%")[0] if "%" in key else word or re.split(r"[^\w'-]", key)[0])[:500]
        stored = self._graph.read("lexicon/keys_of_word", form=form, lexicon=self._lexicon)
        valid = [row["key"] for row in stored if row["source"] != self._source]
        valid += [entry.key for entry in self._staged if entry.lemma == form]
        remedy = f"{form} has {', '.join(valid)}" if valid else "check --lexicon, or add it with `load inventory`"
        return f"{self._lexicon} has no sense {key!r}; {remedy}"
