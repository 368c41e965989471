"""The rules of English words: their endings, auxiliaries, accents and names."""

import unicodedata
from typing import TYPE_CHECKING

from graphwsd.analysis.sentence import Sentence

if TYPE_CHECKING:
    from graphwsd.lexicon.lexicon import Lexicon

ENDINGS = {  # of an inflected word, and of its base form
    "n": ["s>", "ses>s", "xes>x", "zes>z", "ches>ch", "shes>sh", "men>man", "ies>y", "oes>o"],
    "v": ["s>", "ies>y", "es>", "ed>e", "ed>", "ied>y", "ing>e", "ing>"],
    "a": ["er>", "est>", "er>e", "est>e"],
}
_TITLES = {"mr", "mrs", "ms", "miss", "dr", "prof", "sir", "st"}
_OPEN_NAMES = ("noun.person", "noun.location")


def is_auxiliary(sentence: Sentence, at: int) -> bool:
    """Auxiliaries other than the copula, with those that a parser takes for verbs: have to, going to."""
    if sentence.upos[at] == "AUX":
        return sentence.lemmas[at] != "be"
    opens = sentence.lemmas[at] == "have" or sentence.words[at].lower() == "going"
    return opens and sentence.lemmas[at + 1 : at + 2] == ["to"] and sentence.upos[at + 1] == "PART"


def unaccented(word: str) -> str:
    """WordNet has cafe for café. A word of another script stays as it is."""
    bare = "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
    return bare if bare.isascii() else word


def is_headline(sentence: Sentence) -> bool:
    """Where a verb and every longer word have capitals, a capital marks no name."""
    longer = 0
    for word in sentence.words:
        if len(word) > 3 and word.isalpha():
            if not word[0].isupper():
                return False
            longer += 1
    return longer > 3 and "VERB" in sentence.upos


def part_of_name(sentence: Sentence, at: int) -> str:
    """Whether a proper noun is the "whole" of a name, its "first" word, or a later and often the "last"."""
    if sentence.words[at].lower().rstrip(".") in _TITLES:
        return "whole"
    if at and sentence.words[at - 1].lower().rstrip(".") in _TITLES:
        return "last"
    if at and sentence.upos[at - 1] == "PROPN" and sentence.relations[at - 1] == "compound":
        return "last"
    return "first" if sentence.upos[at + 1 : at + 2] == ["PROPN"] and sentence.relations[at] == "compound" else "whole"


def senses_allowed(lexicon: "Lexicon", entry: int, part: str) -> tuple[bool, ...] | None:
    """Which of a noun's senses it may take, given what part of a name it is, or "none". None stands for all."""
    senses = lexicon.senses_of(entry)
    capital = lexicon.arrays["capital"][senses].tolist()
    kinds = [lexicon.describe(sense).category for sense in senses]
    person = lexicon.person[senses].tolist()
    if part == "none":
        only_people = all(person | lexicon.hidden[senses])
        allowed = [not one or only_people for one in person]
    elif part == "last" or (len(senses) > 1 and True in capital and person[capital.index(True)]):
        allowed = [False] * len(senses)  # a surname alone is a known person only if it is nothing else
    elif part == "first":  # a title, as in "President Lee", or a place, as in "Boston Harbor"
        allowed = [
            big and not one and kind in _OPEN_NAMES for big, one, kind in zip(capital, person, kinds, strict=True)
        ]
    else:
        allowed = [big and not (one and len(senses) > 1) for big, one in zip(capital, person, strict=True)]
    return None if all(allowed) else tuple((allowed & ~lexicon.hidden[senses]).tolist())
