"""Finds the senses that gold files and callers name, in a model's lexicon."""

from functools import cached_property
from pathlib import Path

import numpy as np

from graphwsd.analysis.sentence import Mark, Sentence
from graphwsd.arrays import Strings
from graphwsd.graph.sources import WORDNET
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.lexicon.sense_names import Entry, SenseName, listing, parse_name, refusal, sense_of_word, spellings_of
from graphwsd.model.folder import ModelFile
from graphwsd.model.manifest import read_manifest


class NamedSenses:
    def __init__(self, lexicon: Lexicon, folder: Path | None = None) -> None:
        """With the `folder` of its model, another wordnet also understands the keys of the WordNet that is there."""
        self._lexicon, self._folder = lexicon, folder

    @cached_property
    def _wordnet(self) -> Lexicon | None:
        if not self._folder or self._lexicon.name == WORDNET or not self._lexicon.info.covers_language:
            return None
        model = read_manifest(self._folder).lexicons.get(WORDNET)
        return Lexicon(ModelFile(self._folder / model.files["lexicon_arrays"]), model.lexicon) if model else None

    def _through_wordnet(self, name: SenseName) -> SenseName:
        """A key of WordNet's that this lexicon lacks stands for its synset."""
        if "%" not in name.written or any(key in self._lexicon.sense_ids for key in name.keys) or not self._wordnet:
            return name
        known = (self._wordnet.sense_ids[key] for key in name.keys if key in self._wordnet.sense_ids)
        return name._replace(offsets=tuple(filter(None, (self._wordnet.describe(sense).offset for sense in known))))

    @cached_property
    def _synsets(self) -> dict[str, int]:
        """By name and by offset."""
        places = Strings(self._lexicon.arrays, "offsets").places() | self._lexicon.names.places()
        return {name: synset for name, synset in places.items() if name}

    def senses(self, name: SenseName) -> list[Entry]:
        """One for a key, and all of a synset's."""
        lexicon = self._lexicon
        if not (found := [lexicon.sense_ids[key] for key in name.keys if key in lexicon.sense_ids]):
            known = [self._synsets[one] for one in (name.synset, *name.offsets) if one in self._synsets]
            synsets = known or self._numbered(name)
            found = [int(sense) for synset in synsets for sense in np.flatnonzero(lexicon.synset == synset)]
        return name.senses_among(map(self._entry, found))

    def _numbered(self, name: SenseName) -> list[int]:
        """Only senses with WordNet's keys and offsets have numbers that other tools know."""
        lexicon = self._lexicon
        if not name.number or (lemma := lexicon.lemma_ids.get(f"{name.form} {name.pos}")) is None:
            return []
        return [
            int(lexicon.synset[sense])
            for sense in lexicon.senses_of(lemma)[name.number - 1 : name.number]
            if lexicon.describe(sense).offset and ("%5" if name.satellite else "%") in lexicon.keys[sense]
        ]

    def key_for(self, written: str, sentence: Sentence, mark: Mark) -> str | None:
        """The key of the sense that a name gives to the marked word."""
        if written in self._lexicon.sense_ids:
            return self._lexicon.keys[self._lexicon.sense_ids[written]]
        senses = self.senses(name := self._through_wordnet(parse_name(written)))
        if not name.needs_word(senses):
            return senses[0].key if senses else None
        own = sense_of_word(senses, spellings_of(sentence, mark), self._lexicon.inflections)
        return own.key if own else None

    def why_not(self, written: str, sentence: Sentence, mark: Mark) -> str:
        """Why `key_for` gives none, and the senses that the word does have."""
        lexicon, name, spellings = self._lexicon, parse_name(written), spellings_of(sentence, mark)
        cause = refusal(lexicon.name, name, self.senses(name), spellings[0])
        for form in reversed(spellings):
            lemmas = [lexicon.lemma_ids[entry] for pos in "nvarx" if (entry := f"{form} {pos}") in lexicon.lemma_ids]
            if own := [self._entry(sense) for lemma in lemmas for sense in lexicon.senses_of(lemma)]:
                return f"{cause}; {listing(form, own, name.pos)}"
        return f"{cause}. `graphwsd senses WORD` lists a word's keys."

    def _entry(self, sense: int) -> Entry:
        lexicon = self._lexicon
        form, pos = lexicon.lemmas[int(lexicon.lemma_of[sense])].rsplit(" ", 1)
        return Entry(lexicon.keys[sense], form, pos, definition=lexicon.describe(sense).definition)
