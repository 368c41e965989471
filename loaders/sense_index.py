"""Finds the senses that examples name, in the graph."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from graphwsd.analysis.typography import entry_form
from graphwsd.graph.client import Graph
from graphwsd.lexicon.inflections import Inflections
from graphwsd.lexicon.sense_names import Entry, listing, parse_name, refusal, sense_of_word

WORDS_LISTED = 5  # words whose senses one load's refusal lists


class SenseIndex:
    def __init__(self, graph: Graph, lexicon: str, source: str = "", staged: Sequence[Entry] = ()) -> None:
        """`staged` are the senses that the same change writes, in place of those that `source` has in the graph."""
        self._graph, self._lexicon, self._source, self._staged = graph, lexicon, source, staged
        self._entries = {entry.key: entry for entry in staged}
        self._listed: dict[str, bool] = {}  # for each word in a refusal, whether it has senses

    @cached_property
    def _found(self) -> dict[str, list[Entry]]:
        """What each name that has been looked up may stand for."""
        return {}

    def fetch(self, names: Iterable[str]) -> None:
        """Look many names up in one query, ahead of `senses` and `get`."""
        new = {name.written: name._asdict() for name in map(parse_name, set(names)) if name.written not in self._found}
        self._found.update({written: [] for written in new})
        for row in self._graph.read("lexicon/find_senses", names=[*new.values()], lexicon=self._lexicon) if new else ():
            if row["source"] != self._source:
                entry = Entry(row["key"], row["lemma"], row["pos"], row["irregular"] or [])
                self._entries[entry.key] = entry
                self._found[row["written"]].append(entry)

    def senses(self, written: str) -> list[Entry]:
        """One for a key, and all of a synset's."""
        name = parse_name(written)
        by_key = [self._entries[key] for key in name.keys if key in self._entries]
        return name.senses_among(by_key or self._found.get(name.written, ()))

    def get(self, written: str, spellings: Sequence[str], language: str) -> Entry | None:
        """The sense that a name gives to the word with these spellings."""
        if written in self._entries:
            return self._entries[written]
        senses = self.senses(written)
        if parse_name(written).needs_word(senses):
            return sense_of_word(senses, spellings, inflections_of(senses, language))
        return senses[0] if senses else None

    def unknown(self, written: str, word: str) -> str:
        """Why a name is refused. The first few words that come up have their senses listed, once each."""
        name, senses = parse_name(written), self.senses(written)
        cause = refusal(self._lexicon, name, senses, word)
        form = entry_form(name.form if "%" in written else word or name.form or re.split(r"[^\w'-]", written)[0])[:500]
        if self._listed.get(form) or sum(self._listed.values()) == WORDS_LISTED:
            return cause
        own = self._senses_of(form) if form not in self._listed and len(self._listed) < 100 else []
        self._listed[form] = bool(own)
        if own:
            return f"{cause}; {listing(form, own, name.pos)}"
        return cause if senses else f"{cause}; check --lexicon, or add it with `load inventory`"

    def _senses_of(self, form: str) -> list[Entry]:
        rows = self._graph.read("lexicon/keys_of_word", form=form, lexicon=self._lexicon)
        stored = [
            Entry(row["key"], form, row["pos"], (), row["definition"]) for row in rows if row["source"] != self._source
        ]
        return stored + [entry for entry in self._staged if entry.lemma == form]


def inflections_of(senses: Iterable[Entry], language: str) -> Inflections:
    return Inflections(language, {f"{form} {sense.pos}": sense.lemma for sense in senses for form in sense.irregular})
