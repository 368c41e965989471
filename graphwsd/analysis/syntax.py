"""Dependency collocations and subcategorisation frames, from Universal Dependencies in any language.

A slot is an anchor word and a relation, such as "object of drink". Its class is the nouns that fill it.
"""

import math
from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

from graphwsd.analysis.sentence import CONTENT_POS, Sentence

LONGEST_WORD = 100  # characters; anything longer is an address or noise, and too long for an index

_POS = CONTENT_POS | {"PROPN": "name"}
_NOMINAL = ("n", "name")
_RELATIVE = {"that", "which", "who", "whom", "che", "que", "qui"}
_ARGUMENTS = {
    "nsubj": "subject",
    "obl:agent": "subject",
    "obj": "object",
    "nsubj:pass": "object",
    "iobj": "indirect_object",
}
_COMPLEMENTS = {label: label for label in ("obj", "iobj", "xcomp", "ccomp", "expl")} | {"nsubj:pass": "obj"}
_NAMES = {
    "subject": "subject of {}",
    "object": "object of {}",
    "indirect_object": "indirect object of {}",
    "modified": "modified by {}",
    "compound": "_ {}",
    "compound_head": "{} _",
    "possessor": "possessor of {}",
    "possessed": "possessed by {}",
    "adverb": "adverb of {}",
    "and_or": "and/or {}",
}


class Headword(NamedTuple):
    form: str
    pos: str  # n, v, a, r, or "name"


Collocation = tuple[int, str, int]  # the anchor, the relation and the filler


def slot_id(language: str, anchor: tuple[str, str], relation: str) -> str:
    """The anchor's form comes last, since it alone may hold a bar."""
    return f"{language}|{anchor[1]}|{relation}|{anchor[0]}"


def slot_of(slot: str) -> tuple[Headword, str]:
    """The anchor and the relation that an id names."""
    _, pos, relation, form = slot.split("|", 3)
    return Headword(form, pos), relation


def filler_id(filler: Headword, relation: str) -> str:
    return f"{filler.pos}|{relation}|{filler.form}"


def slot_name(relation: str, anchor: str) -> str:
    kind, _, preposition = relation.partition(":")
    if preposition:
        return f"{anchor} {preposition} _" if kind == "prep" else f"_ {preposition} {anchor}"
    return _NAMES[relation].format(anchor)


def is_argument(relation: str) -> bool:
    """Whether a verb and a noun in this relation make one of SENSE's patterns."""
    return relation in ("subject", "object", "indirect_object") or relation.startswith("prep:")


class Syntax:
    """What the loaders and the cues read off one sentence's tree."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    @cached_property
    def children(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.sentence.heads]
        for token, head in enumerate(self.sentence.heads):
            if head >= 0:
                found[head].append(token)
        return found

    @cached_property
    def has_tree(self) -> bool:
        return any(head >= 0 for head in self.sentence.heads)

    def child(self, token: int, relation: str) -> int | None:
        relations = self.sentence.relations
        for child in self.children[token]:
            if relations[child] == relation:
                return child
        return None

    def head_of(self, tokens: tuple[int, ...], pos: str) -> int:
        """The token that links a word of several tokens to the rest of the sentence."""
        if pos == "v" or len(tokens) == 1:
            return tokens[0]
        return next((t for t in reversed(tokens) if self.sentence.heads[t] not in tokens), tokens[-1])

    @cached_property
    def headwords(self) -> list[Headword | None]:
        """Each content token's entry. A verb takes its particle; no lexicon is asked."""
        sentence = self.sentence
        found = [
            Headword(lemma.replace(" ", "_"), _POS[tag]) if tag in _POS and len(lemma) <= LONGEST_WORD else None
            for lemma, tag in zip(sentence.lemmas, sentence.upos, strict=True)
        ]
        for token, relation in enumerate(sentence.relations):
            if relation == "compound:prt" and (head := sentence.heads[token]) >= 0:
                if verb := found[head]:
                    found[head] = Headword(f"{verb.form}_{sentence.lemmas[token][:LONGEST_WORD]}", verb.pos)
                found[token] = None
        return found

    @cached_property
    def collocations(self) -> list[Collocation]:
        """A passive subject is an object, and conjuncts share their slot."""
        sentence, words = self.sentence, self.headwords
        heads, relations = sentence.heads, sentence.relations
        found: list[Collocation] = []
        for token, head in enumerate(heads):
            word = words[token]
            if head < 0 or not (governor := words[head]):
                continue
            if word is None:
                if relations[head] == "acl:relcl" and sentence.lemmas[token] in _RELATIVE:
                    relation, noun = _ARGUMENTS.get(relations[token]), heads[head]
                    if relation and governor.pos == "v" and noun >= 0 and words[noun]:
                        found.append((head, relation, noun))
                continue
            if relations[token] == "conj":
                if word.pos == governor.pos:
                    found += [(head, "and_or", token), (token, "and_or", head)]
                continue
            forward, backward = self._relations(token, word.pos, governor.pos)
            members = [token]
            for child in self.children[token]:
                if relations[child] == "conj" and (other := words[child]) and other.pos == word.pos:
                    members.append(child)
            for member in members:
                if forward:
                    found.append((head, forward, member))
                if backward:
                    found.append((member, backward, head))
                if forward == "subject":
                    found += [(verb, forward, member) for verb in self._sharing_subject(head)]
        return found

    def _relations(self, token: int, pos: str, governor: str) -> tuple[str, str]:
        """The relation with the head as anchor, and the one with the dependent as anchor."""
        label = self.sentence.relations[token]
        if pos not in _NOMINAL:
            if label == "amod" and governor in _NOMINAL:
                return "", "modified"
            return ("adverb" if label == "advmod" and pos == "r" and governor not in _NOMINAL else ""), ""
        if label in _ARGUMENTS:
            return ("modified" if governor == "a" else _ARGUMENTS[label]), ""
        if label == "nmod:poss":
            return "possessor", "possessed"
        if label == "compound":
            return "compound", "compound_head"
        if label.startswith(("obl", "nmod")) and (preposition := self.preposition(token)):
            return f"prep:{preposition}", f"head:{preposition}" if governor in _NOMINAL else ""
        return "", ""

    def _sharing_subject(self, verb: int) -> list[int]:
        sentence = self.sentence
        controls = ("conj", "xcomp") if self.child(verb, "obj") is None else ("conj",)
        return [
            child
            for child in self.children[verb]
            if sentence.relations[child] in controls
            and sentence.upos[child] == "VERB"
            and self.headwords[child]
            and not any(sentence.relations[c].startswith(("nsubj", "aux:pass")) for c in self.children[child])
        ]

    def preposition(self, token: int) -> str:
        case = self.child(token, "case")
        return "" if case is None else self.sentence.lemmas[case][:LONGEST_WORD].replace("|", "")

    @cached_property
    def _by_token(self) -> dict[int, list[Collocation]]:
        found: dict[int, list[Collocation]] = {}
        for collocation in self.collocations:
            anchor, _, filler = collocation
            found.setdefault(anchor, []).append(collocation)
            found.setdefault(filler, []).append(collocation)
        return found

    def slots(self, head: int, own: Container[int]) -> list[tuple[str, Headword]]:
        """The relation and anchor of each slot that a word fills, outside its `own` tokens."""
        return [
            (relation, word)
            for anchor, relation, _ in self._by_token.get(head, ())
            if anchor not in own and (word := self.headwords[anchor])
        ]

    def fillers(self, head: int, own: Container[int]) -> list[tuple[str, Headword]]:
        """The relation and filler of each slot that a word anchors, outside its `own` tokens."""
        return [
            (relation, word)
            for _, relation, filler in self._by_token.get(head, ())
            if filler not in own and (word := self.headwords[filler])
        ]

    def patterns(self, verb: int, own: Container[int]) -> list[tuple[str, str]]:
        """A verb's co-occurrence patterns, as relation and noun."""
        fillers = self.fillers(verb, own)
        return [(relation, word.form) for relation, word in fillers if word.pos == "n" and is_argument(relation)]

    def frame(self, verb: int, own: Container[int]) -> str:
        """A verb's complements, such as "obj+obl:to", or "none"."""
        sentence = self.sentence
        if sentence.relations[verb] == "cop" and (predicate := sentence.heads[verb]) >= 0:
            if preposition := self.preposition(predicate):
                return f"obl:{preposition}"
            return "xcomp" if sentence.upos[predicate] == "ADJ" else "obj"
        found = set()
        for child in self.children[verb]:
            label = sentence.relations[child]
            if child in own:
                continue
            if label in _COMPLEMENTS:
                found.add(_COMPLEMENTS[label])
            elif label.startswith("obl") and label != "obl:agent" and (preposition := self.preposition(child)):
                found.add("obj" if self.child(child, "case") in own else f"obl:{preposition}")
        return "+".join(sorted(found)) or "none"


def log_dice(together: int, one: int, other: int) -> float:
    """Rychlý's association score. It is 14 for words that only occur together."""
    return 14 + math.log2(2 * together / (one + other))
