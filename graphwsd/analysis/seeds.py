"""SENSE's seeds: the contexts in which a verb is known to have a sense."""

import re
from typing import NamedTuple

from graphwsd.analysis.sentence import Mark
from graphwsd.analysis.syntax import Syntax
from graphwsd.errors import InputError

_RELATIONS = {
    spelling: relation
    for relation, spellings in {
        "subject": "subject subj nsubj s",
        "object": "object obj dobj direct_object o",
        "indirect_object": "indirect_object iobj",
    }.items()
    for spelling in spellings.split()
}
_SHORT = {"subject": "S", "object": "O", "indirect_object": "IO"}


class Seed(NamedTuple):
    key: str
    lemma: str
    kind: str  # phrase, pattern or frame
    relation: str  # of a pattern
    text: str  # the phrase, the pattern's noun, or the frame


class CountedSeed(NamedTuple):
    seed: Seed
    times: int
    given: bool  # it came as a seed, with no sentence
    stated: bool  # and it was the user who gave it


def seeds_of(syntax: Syntax, mark: Mark) -> list[Seed]:
    """What one tagged verb attests."""
    if mark.pos != "v":
        return []
    verb = mark.tokens[0]
    contexts = [("pattern", relation, noun) for relation, noun in syntax.patterns(verb, mark.tokens)]
    contexts.append(("frame", "", syntax.frame(verb, mark.tokens)))
    return [Seed(key, mark.lemma, *context) for key in mark.senses for context in contexts]


def term(verb: str, relation: str, noun: str) -> str:
    """A pattern as the paper writes it, such as accendere-pipa/O."""
    return f"{verb}-{noun}/{_SHORT.get(relation) or relation.removeprefix('prep:')}"


def relation_named(written: str) -> str:
    """The relation of a pattern, however the user spells it."""
    spelled = "_".join(written.lower().split())
    if preposition := re.fullmatch(r"(?:prep|obl):_?([^|]{1,50})", spelled):
        return f"prep:{preposition[1]}"
    if spelled not in _RELATIONS:
        raise InputError(f"{written!r} is no relation; write subject, object, indirect_object or prep:PREPOSITION")
    return _RELATIONS[spelled]
