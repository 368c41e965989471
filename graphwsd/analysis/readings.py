"""Finds the words to tag, with their entries: multiwords, split phrasal verbs, names and inflections."""

import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np

from graphwsd.analysis.sentence import CONTENT_POS, Mark, Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import Arrays, Strings
from graphwsd.lexicon.lexicon import Lexicon, loose

LONGEST = 12  # tokens of a multiword
UNKNOWN = "not in the lexicon"
NAME = "a name"

_OTHER_POS = {"n": "av", "v": "an", "a": "nvr", "r": "a"}  # where the parser's has no entry
_TITLES = {"mr", "mrs", "ms", "miss", "dr", "prof", "sir", "st"}
_OPEN_NAMES = ("noun.person", "noun.location")
_FREE_DEPENDENTS = ("punct", "cc", "conj", "advmod", "cop", "aux", "mark", "advcl")


@dataclass(slots=True)
class Target:
    syntax: Syntax
    tokens: tuple[int, ...]
    head: int
    form: str
    pos: str
    lemma: int = -1  # in the lexicon
    allowed: Sequence[bool] | None = None  # for each of the lemma's senses, if its capitals rule some out
    reason: str = ""  # why it can have no sense
    id: str = ""
    fixed: tuple[int, str] | None = None  # a sense that is settled, and by what
    sentence: int = 0  # its place in the batch
    cut: int = 0  # a token at which the encoder's reading of it starts or ends, if it reads only one clause
    context: np.ndarray | None = None  # the encoder's vector of it, once known


def passed_over(syntax: Syntax, mark: Mark) -> list[int]:
    """Hashes of the forms that a tagger could have taken for this example's entry, and people did not."""
    if len(mark.tokens) > 1:
        return []
    at, words = mark.tokens[0], [word.lower() for word in syntax.sentence.words]
    forms = {words[at]}
    for own in {words[at], mark.lemma}:
        around = [*words[max(0, at - 2) : at], own, *words[at + 1 : at + 3]]
        middle = min(at, 2)
        for size in (2, 3):
            starts = range(max(0, middle - size + 1), min(middle, len(around) - size) + 1)
            forms.update("_".join(around[start : start + size]) for start in starts)
    return [crc32(form.encode()) for form in sorted(set(map(loose, forms)) - {loose(mark.lemma)})]


def compile_entries(lexicon: Lexicon, senses: np.ndarray, passed: np.ndarray) -> Arrays:
    """For each lemma, how often examples took it for their entry, and how often they passed it over."""
    hashes = np.array([crc32(loose(lemma[:-2]).encode()) for lemma in lexicon.lemmas.all()], np.uint32)
    passed = np.sort(passed)
    return {
        "taken": np.bincount(lexicon.lemma_of[senses], minlength=len(hashes)).astype(np.int32),
        "passed": (np.searchsorted(passed, hashes, "right") - np.searchsorted(passed, hashes)).astype(np.int32),
    }


def _part_of_name(sentence: Sentence, at: int) -> str:
    """Whether a proper noun is the "whole" of a name, its "first" word, or a later and often the "last"."""
    if sentence.words[at].lower().rstrip(".") in _TITLES:
        return "whole"
    if at and sentence.words[at - 1].lower().rstrip(".") in _TITLES:
        return "last"
    if at and sentence.upos[at - 1] == "PROPN" and sentence.relations[at - 1] == "compound":
        return "last"
    return "first" if sentence.upos[at + 1 : at + 2] == ["PROPN"] and sentence.relations[at] == "compound" else "whole"


def _is_headline(sentence: Sentence) -> bool:
    """Where a verb and every longer word have capitals, a capital marks no name."""
    longer = 0
    for word in sentence.words:
        if len(word) > 3 and word.isalpha():
            if not word[0].isupper():
                return False
            longer += 1
    return longer > 3 and "VERB" in sentence.upos


def _is_auxiliary(sentence: Sentence, at: int) -> bool:
    """English auxiliaries other than the copula, with those that a parser takes for verbs: have to, going to."""
    if sentence.upos[at] == "AUX":
        return sentence.lemmas[at] != "be"
    opens = sentence.lemmas[at] == "have" or sentence.words[at].lower() == "going"
    return opens and sentence.lemmas[at + 1 : at + 2] == ["to"] and sentence.upos[at + 1] == "PART"


def _unaccented(word: str) -> str:
    """WordNet has cafe for café. A word of another script stays as it is."""
    bare = "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
    return bare if bare.isascii() else word


class TargetFinder:
    def __init__(self, lexicon: Lexicon, entries: Arrays) -> None:
        self._lexicon, self._ids = lexicon, lexicon.lemma_ids
        self._taken, self._passed = entries["taken"], entries["passed"]
        self._openings = set(Strings(lexicon.arrays, "openings").all())
        self._multiwords = set(Strings(lexicon.arrays, "multiwords").all())
        self._whole_language = lexicon.name == "wordnet"
        self._entry = lru_cache(maxsize=50_000)(self._find_entry)
        self._spelled = lru_cache(maxsize=20_000)(self._find_spelled)
        self._allowed = lru_cache(maxsize=50_000)(self._find_allowed)

    def find(
        self, syntax: Syntax, given: Sequence[Target], forms: Container[str] | None, weighed: set[int]
    ) -> list[Target]:
        """Every content word in order. `given` targets stand as they are.

        A single word whose entry is not among `forms` is left out. No other target depends on it.
        `weighed` gains each entry whose examples had a say in how a word is read, whether or not it won.
        """
        sentence, found, openings = syntax.sentence, list(given), self._openings
        used = {token for target in given for token in target.tokens}
        lowered = [word.lower() for word in sentence.words]
        for at, (word, lemma, tag) in enumerate(zip(lowered, sentence.lemmas, sentence.upos, strict=True)):
            if at in used:
                continue
            opens = word in openings or lemma in openings
            if opens and (target := self._multiword(syntax, at, lowered, used, weighed)):
                found.append(target)
                used.update(target.tokens)
            elif tag in CONTENT_POS or (tag == "AUX" and sentence.relations[at] in ("cop", "root")):
                form, pos, entry, rivals = self._entry(word, lemma, CONTENT_POS.get(tag, "v"))
                weighed.update(rivals)
                if (forms is None or form in forms) and (target := self._single(syntax, at, form, pos, entry)):
                    found.append(target)
        return sorted(found, key=lambda target: target.tokens[0]) if given else found

    def of_mark(self, syntax: Syntax, mark: Mark) -> Target:
        """The input's own target. Its lemma and part of speech are taken as given."""
        sentence, lemma = syntax.sentence, mark.lemma.lower().replace(" ", "_")
        head = syntax.head_of(mark.tokens, mark.pos)
        pos = mark.pos or CONTENT_POS.get(sentence.upos[head], "v" if sentence.upos[head] == "AUX" else "n")
        if lemma and (entry := self._ids.get(f"{lemma} {pos}")) is not None:
            return Target(syntax, mark.tokens, head, lemma, pos, entry, id=mark.id)
        written, lemmas = ("_".join(column[t] for t in mark.tokens) for column in (sentence.words, sentence.lemmas))
        form, pos, entry, _ = self._entry(lemma or written.lower(), lemma or lemmas, pos)
        return Target(syntax, mark.tokens, head, form, pos, entry, reason=UNKNOWN * (entry < 0), id=mark.id)

    def _single(self, syntax: Syntax, at: int, form: str, pos: str, entry: int) -> Target | None:
        sentence = syntax.sentence
        tag = sentence.upos[at]
        if sentence.relations[at] == "fixed" or (self._whole_language and _is_auxiliary(sentence, at)):
            return None
        target = Target(syntax, (at,), at, form, pos, entry)
        is_name = tag == "PROPN" and sentence.words[at][0].isupper() and (entry < 0 or not _is_headline(sentence))
        if entry < 0:
            target.reason = NAME if is_name else UNKNOWN
        elif self._whole_language and pos == "n":
            part = _part_of_name(sentence, at) if is_name else "none"
            target.allowed = self._allowed(entry, part)
            if target.allowed and not any(target.allowed):
                target.reason = NAME
        elif self._whole_language and is_name and _part_of_name(sentence, at) != "whole":
            target.reason = NAME
        return target

    def _find_allowed(self, entry: int, part: str) -> tuple[bool, ...] | None:
        """The senses that a noun may take, given what part of a name it is."""
        lexicon, senses = self._lexicon, self._lexicon.senses_of(entry)
        capital = lexicon.arrays["capital"][senses].tolist()
        instance = lexicon.arrays["instance"][lexicon.synset[senses]].tolist()
        kinds = [lexicon.describe(sense).category for sense in senses]
        person = [one and kind == "noun.person" for one, kind in zip(instance, kinds, strict=True)]
        if part == "none":
            allowed = [not one or all(person) for one in person]
        elif part == "last" or (len(senses) > 1 and True in capital and person[capital.index(True)]):
            allowed = [False] * len(senses)  # a surname alone is a known person only if it is nothing else
        elif part == "first":  # a title, as in "President Lee", or a place, as in "Boston Harbor"
            allowed = [
                big and not one and kind in _OPEN_NAMES for big, one, kind in zip(capital, person, kinds, strict=True)
            ]
        else:
            allowed = [big and not (one and len(senses) > 1) for big, one in zip(capital, person, strict=True)]
        return None if all(allowed) else tuple(allowed)

    def _find_entry(self, word: str, lemma: str, pos: str) -> tuple[str, str, int, set[int]]:
        """The form, part of speech and number of a word's entry, and the entries whose examples decided that."""
        lemma = lemma.replace(" ", "_")
        for tried in pos + (_OTHER_POS.get(pos, "") if self._whole_language else ""):
            found = [
                (spelled, tried, entry)
                for form in (lemma, *self._lexicon.morphology.bases(word, tried))
                for spelled in (form, loose(form), form.replace("_", "-"), form.rstrip("."))
                if (entry := self._ids.get(f"{spelled} {tried}")) is not None
            ]
            if not found:
                continue
            bases = [one for one in found if one[0] != word] if tried == "n" and found[0][0] != word else found[:1]
            best = max(bases, key=lambda one: self._taken[one[2]])  # "leaves" is more often leaf than leave
            rivals = {entry for _, _, entry in bases}
            if tried != "v" and (own := self._ids.get(f"{word} {tried}")) is not None:
                rivals.add(own)
                if self._taken[own] > self._passed[own]:
                    best = word, tried, own  # "glasses" and "means" are seldom plurals
            return *best, rivals if len(rivals) > 1 else set()
        if self._whole_language and (bare := _unaccented(word)) != word:
            return self._find_entry(bare, _unaccented(lemma), pos)
        return lemma, pos, -1, set()

    def _find_spelled(self, form: str) -> list[tuple[str, int]]:
        """The entries that a multiword is, in each part of speech."""
        spelled = (form, loose(form), form.replace("_", "-"))
        found = ((pos, [self._ids[key] for s in spelled if (key := f"{s} {pos}") in self._ids]) for pos in "vnarx")
        return [(pos, entries[0]) for pos, entries in found if entries]

    def _multiword(
        self, syntax: Syntax, at: int, lowered: list[str], used: set[int], weighed: set[int]
    ) -> Target | None:
        """The longest entry that starts here."""
        best = None
        for tokens, form in self._spellings(syntax, at, lowered):
            if used.isdisjoint(tokens):
                for pos, entry in self._spelled(form):
                    weighed.add(entry)
                    longer = best is None or len(tokens) > len(best.tokens)
                    if longer and self._holds_together(syntax, tokens, pos, entry):
                        head = syntax.head_of(tokens, pos)
                        best = Target(syntax, tokens, head, self._lexicon.lemmas[entry][:-2], pos, entry)
        return best

    def _spellings(self, syntax: Syntax, at: int, lowered: list[str]) -> list[tuple[tuple[int, ...], str]]:
        """Runs of tokens from `at` that spell multiwords, each token as written or as its lemma."""
        sentence, lemmas, found = syntax.sentence, syntax.sentence.lemmas, []
        open_forms, end = [lowered[at]] if lowered[at] == lemmas[at] else [lowered[at], lemmas[at]], at
        while open_forms and (end := end + 1) < len(lowered) and end - at < LONGEST:
            if (word := lowered[end]) == "-":
                continue
            joint = "-" if lowered[end - 1] == "-" else "" if word in ("'s", "'") else "_"
            openings, open_forms = open_forms, []
            for opening in openings:
                for ending in (word,) if word == lemmas[end] else (word, lemmas[end]):
                    key = loose(form := f"{opening}{joint}{ending}")
                    if key in self._multiwords:
                        found.append((tuple(range(at, end + 1)), form))
                    if key in self._openings:
                        open_forms.append(form)
        for particle in syntax.children[at] if sentence.upos[at] == "VERB" else ():
            label = sentence.relations[particle]
            after_object = label == "advmod" and sentence.relations[particle - 1] == "obj"  # "threw it away"
            split = particle > at + 1 and (label == "compound:prt" or after_object)
            if split and loose(form := f"{lemmas[at]}_{lowered[particle]}") in self._multiwords:
                found.append(((at, particle), form))
        return found

    def _holds_together(self, syntax: Syntax, tokens: tuple[int, ...], pos: str, entry: int) -> bool:
        """Whether the parse and the examples support reading these tokens as one word."""
        sentence = syntax.sentence
        upos, relations = [sentence.upos[t] for t in tokens], [sentence.relations[t] for t in tokens]
        tops = [t for t in tokens if sentence.heads[t] not in tokens]
        taken, passed = self._taken[entry], self._passed[entry]
        if pos == "v":
            if upos[0] != "VERB":
                return False
            if relations[-1] == "compound:prt" and sentence.heads[tokens[-1]] == tokens[0]:
                return True
            if upos[-1] in ("ADP", "PART", "SCONJ") and len(tokens) == 2:  # "look at" is one, "walk to" is not
                return taken > passed
            return len(tops) == 1 and taken * 2 >= passed or taken > passed
        if taken * 2 < passed:
            return False
        if pos == "x":
            return True
        hyphenated = any(sentence.words[t] == "-" for t in tokens)
        head_tag = sentence.upos[syntax.head_of(tokens, pos)]
        if pos == "n":
            if self._lexicon.arrays["capital"][self._lexicon.senses_of(entry)].all() and upos[0] in (
                "DET",
                "PRON",
            ):
                return sentence.words[tokens[-1]][0].isupper()  # "the street" is no name
            modifies = all(sentence.relations[t] in ("amod", "compound", "punct") for t in tops[:-1])
            return head_tag not in ("ADJ", "ADV") if hyphenated else modifies and head_tag in ("NOUN", "PROPN")
        if hyphenated:
            return True
        outside = [c for t in tokens for c in syntax.children[t] if c not in tokens]
        free = _FREE_DEPENDENTS + ("nsubj",) * any(sentence.relations[c] == "cop" for c in outside)
        whole = len(tops) == 1 and all(sentence.relations[c] in free for c in outside)
        return whole and (taken > 0 or any(tag in CONTENT_POS for tag in upos))
