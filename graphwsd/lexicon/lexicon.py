"""A lexicon as arrays. Lemmas, senses and synsets are numbered, and a lemma's senses are consecutive."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from graphwsd.analysis.typography import unhyphenated
from graphwsd.arrays import Arrays, Strings, offsets, ragged, strings
from graphwsd.lexicon.ili import wordnet_ilis
from graphwsd.lexicon.inflections import Inflections, spellings
from graphwsd.lexicon.info import LexiconInfo, base_language


def gloss_of(words: Sequence[str], definition: str) -> str:
    """What the encoder reads of a synset."""
    return f"{', '.join(words)}: {definition}".replace("_", " ")


class Description(NamedTuple):
    sense: str
    synset: str
    offset: str | None
    category: str | None
    definition: str
    ili: str | None


def lexicon_arrays(name: str, senses: Sequence[Mapping[str, Any]], synsets: Sequence[Mapping[str, Any]]) -> Arrays:
    """From the rows of lexicon/senses and lexicon/synsets. Extensions come after the lexicon itself."""
    synsets = sorted(synsets, key=lambda row: (row["source"] != name, row["source"], row["offset"] or row["name"]))
    senses = sorted(senses, key=lambda row: (row["lemma"], row["pos"], row["rank"], row["key"]))
    senses, twins = _without_twins(senses)
    place = {row["name"]: at for at, row in enumerate(synsets)}
    lemmas = {lemma: len(list(own)) for lemma, own in groupby(senses, lambda row: f"{row['lemma']} {row['pos']}")}
    hypernyms = [sorted(place[above] for above in row["hypernyms"]) for row in synsets]
    categories, category = np.unique([row["supersense"] or "" for row in synsets], return_inverse=True)
    irregular: dict[str, set[str]] = {}
    for row in senses:
        for form in row["irregular"] or ():
            irregular.setdefault(f"{form} {row['pos']}", set()).add(row["lemma"])
    multiwords = [words for lemma in lemmas if len(words := unhyphenated(lemma[:-2]).split("_")) > 1]

    # An extension of a wordnet may add senses to its base's synsets.
    joined = [at for at, row in enumerate(senses) if row["source"] != synsets[place[row["synset"]]]["source"]]

    def pairs(ends: Sequence[Sequence[int]]) -> np.ndarray:
        return np.array([(at, end) for at, own in enumerate(ends) for end in own], np.int32).reshape(-1, 2)

    return {
        "first_sense": offsets(list(lemmas.values())),
        "synset": np.array([place[row["synset"]] for row in senses], np.int32),
        "capital": np.array([row["written"][:1].isupper() for row in senses], bool),
        "joined": np.array(joined, np.int32),
        **strings("joined_by", (senses[at]["source"] for at in joined)),
        "category": category.astype(np.int32),
        "instance": np.array([row["instance"] for row in synsets], bool),
        "area": np.array([row["area"] for row in synsets], np.int32),
        "branching": np.array([row["branching"] for row in synsets], np.float64),
        "hypernyms": pairs(hypernyms),
        "links": pairs([sorted({place[other] for other in row["links"] if other in place}) for row in synsets]),
        **ragged("above", [_above(synset, hypernyms) for synset in range(len(synsets))], np.int32),
        **strings("lemmas", lemmas),
        **strings("keys", (row["key"] for row in senses)),
        **strings("twins", twins),
        "twin_of": np.array(list(twins.values()), np.int32),
        **strings("names", place),
        **strings("offsets", (row["offset"] or "" for row in synsets)),
        **strings("ilis", (row["ili"] or "" for row in synsets)),
        **strings("sources", (row["source"] for row in synsets)),
        **strings("definitions", (row["definition"] for row in synsets)),
        **strings("glosses", (gloss_of(row["words"], row["definition"]) for row in synsets)),
        **strings("categories", categories.tolist()),
        **strings("irregular", irregular),
        **strings("bases", (" ".join(sorted(bases)) for bases in irregular.values())),
        **strings("multiwords", sorted(set(map("_".join, multiwords)))),
        **strings("openings", sorted({"_".join(words[:n]) for words in multiwords for n in range(1, len(words))})),
    }


def _without_twins(senses: Sequence[Mapping[str, Any]]) -> tuple[list[Mapping[str, Any]], dict[str, int]]:
    """A wordnet may list "Earth" and "earth" in one synset. No text can tell them apart, so the first stands for both.

    Gives the senses that stay, and by the key of each other one the number of the sense that stands for it.
    """
    kept: list[Mapping[str, Any]] = []
    places: dict[tuple[str, ...], int] = {}
    twins = {}
    for row in senses:
        at = places.setdefault((row["lemma"], row["pos"], row["synset"], row["source"]), len(kept))
        if at == len(kept):
            kept.append(row)
        else:
            twins[row["key"]] = at
            kept[at] = {**kept[at], "written": max(kept[at]["written"], row["written"])}  # the one in lower case
    return kept, twins


def _above(synset: int, hypernyms: Sequence[Sequence[int]]) -> list[int]:
    found = [synset]
    for below in found:
        found += [above for above in hypernyms[below] if above not in found]
    return found


class Lexicon:
    def __init__(self, arrays: Arrays, info: LexiconInfo) -> None:
        self.arrays, self.info, self.name, self.language = arrays, info, info.name, base_language(info.language)
        self.first_sense, self.synset = arrays["first_sense"], arrays["synset"]
        self.lemmas, self.keys, self.names = (Strings(arrays, part) for part in ("lemmas", "keys", "names"))
        self._offsets, self.definitions = Strings(arrays, "offsets"), Strings(arrays, "definitions")
        self.categories = Strings(arrays, "categories").all()
        self.describe = lru_cache(maxsize=30_000)(self._describe)
        self.hidden = np.zeros(len(self.synset), bool)  # the senses that no word may take

    def hiding(self, hidden: np.ndarray) -> "Lexicon":
        """This lexicon as if it lacked some senses, and so the lemmas that have no others. All numbers stay."""
        if not hidden.any():
            return self
        other = copy(self)
        vars(other).pop("only_sense", None)
        other.hidden, other.lemma_ids = hidden, dict(self.lemma_ids)
        for lemma in np.flatnonzero(np.logical_and.reduceat(hidden, self.first_sense[:-1])).tolist():
            del other.lemma_ids[self.lemmas[lemma]]
        return other

    def added_by(self, extension: str | None = None) -> np.ndarray:
        """For each sense, whether it comes from this extension, or from any."""
        sources = Strings(self.arrays, "sources")
        first = bisect_left(range(len(sources)), True, key=lambda synset: sources[synset] != self.info.synsets_of)
        added = np.zeros(len(sources), bool)
        added[first:] = [extension in (None, source) for source in sources.between(first, len(sources))]
        added = added[self.synset]
        if "joined" in self.arrays:
            added[self.arrays["joined"]] = [extension in (None, one) for one in Strings(self.arrays, "joined_by").all()]
        return added

    @cached_property
    def lemma_ids(self) -> dict[str, int]:
        """By form and part of speech, as in "bank n"."""
        return self.lemmas.places()

    @cached_property
    def sense_ids(self) -> dict[str, int]:
        ids = self.keys.places()
        if "twins" in self.arrays:
            ids.update(zip(Strings(self.arrays, "twins").all(), self.arrays["twin_of"].tolist(), strict=True))
        return ids

    @cached_property
    def lemma_of(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lemmas)), np.diff(self.first_sense))

    @cached_property
    def ambiguous(self) -> np.ndarray:
        """For each sense, whether its lemma has others."""
        return (np.diff(self.first_sense) > 1)[self.lemma_of]

    @cached_property
    def only_sense(self) -> Sequence[int]:
        """For each lemma, its one sense that is not hidden, or -1 if it has several."""
        starts, shown = self.first_sense[:-1], np.where(self.hidden, -1, np.arange(len(self.hidden)))
        return np.where(np.add.reduceat(shown >= 0, starts) == 1, np.maximum.reduceat(shown, starts), -1).data

    @cached_property
    def person(self) -> np.ndarray:
        """For each sense, whether it is one named person."""
        people = np.array([name == "noun.person" for name in self.categories])[self.arrays["category"]]
        return (people & self.arrays["instance"])[self.synset]

    @cached_property
    def inflections(self) -> Inflections:
        forms, bases = Strings(self.arrays, "irregular").all(), Strings(self.arrays, "bases").all()
        return Inflections(self.language, dict(zip(forms, bases, strict=True)))

    def entries(self, forms: Iterable[str], pos: str) -> list[tuple[str, int]]:
        """Each spelling of these forms that is a lemma, with its number."""
        spelled = (
            one for form in forms for one in ((form,) if form.isalpha() else (*spellings(form), form.rstrip(".")))
        )
        return [(form, entry) for form in spelled if (entry := self.lemma_ids.get(f"{form} {pos}")) is not None]

    def senses_of(self, lemma: int) -> range:
        return range(self.first_sense[lemma], self.first_sense[lemma + 1])

    def above(self, synset: int) -> list[int]:
        """The synset and all that generalize it."""
        start, end = self.arrays["above.at"][synset : synset + 2]
        return self.arrays["above"][start:end].tolist()

    def ili(self, synset: int) -> str | None:
        """Its interlingual index. Earlier releases stored none, but WordNet 3.0's follow from its offsets."""
        if "ilis" in self.arrays and (stored := Strings(self.arrays, "ilis")[synset]):
            return stored
        numbers = self._wordnet_ilis
        return f"i{numbers[synset]}" if numbers is not None and synset < len(numbers) else None

    @cached_property
    def _wordnet_ilis(self) -> np.ndarray | None:
        return wordnet_ilis(self.arrays["offsets"])

    def _describe(self, sense: int) -> Description:
        synset = int(self.synset[sense])
        category = self.categories[self.arrays["category"][synset]] or None
        offset, definition = self._offsets[synset] or None, self.definitions[synset]
        return Description(self.keys[sense], self.names[synset], offset, category, definition, self.ili(synset))
