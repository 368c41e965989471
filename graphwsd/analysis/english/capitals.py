"""Capitals that mark no name: those of headlines, of a list's items, and of a word that is stressed."""

import re
from collections.abc import Iterator

from graphwsd.analysis.english.vocabulary import FUNCTION_WORDS, Vocabulary
from graphwsd.analysis.view import Edit, View

_IN_CAPITALS = re.compile(r"[A-Z](?<![\w@#/.'&-].)[A-Z]+(?:'[A-Z]{1,2})?(?![\w&/]|[.-]\w)")
_ALSO_ACRONYMS = {"US", "IT", "WHO", "AM", "AS", "AT", "IN", "OR", "ME", "AN", "OK", "AIDS", "LED"}
_STOP = re.compile(r"[.!?](?<=[a-z]{3}.) ")
# A longer word in lower case, or the figures of a date, a time or a telephone number
_NO_HEADLINE = re.compile(r" (?!with |from |into |over |than |that |after |about )[a-z]{4}|[0-9][-:/][0-9]|, [0-9]{4}")
_WORD = re.compile(r"(?<![\w@#/.'])(?![A-Z][a-z]{0,3}\.[ ,].)[A-Za-z]+(?![\w@]|\.\w)")  # but no address or "Inc."
_SHORT = 40  # characters
_BARE_WORDS = re.compile(r"[a-z]+(?: [a-z]+){0,2}")


def unstressed(view: View, vocabulary: Vocabulary) -> View:
    """The view with GLOVES in lower case, and NATO as it is."""

    def lowered(found: re.Match[str]) -> Iterator[Edit]:
        if _is_stressed(found[0], vocabulary):
            yield *found.span(), found[0].lower()

    return view.rewritten(_IN_CAPITALS, lowered)


def _is_stressed(word: str, vocabulary: Vocabulary) -> bool:
    if word in _ALSO_ACRONYMS:
        return False
    if word.lower() in FUNCTION_WORDS or word.endswith("N'T"):
        return True
    parts = vocabulary.parts_of_speech(word.lower())
    if len(word) < 3 or not parts:
        return False
    if len(word) == 3:
        return "adj" in parts or "adv" in parts or ("verb" in parts and word not in vocabulary.seen)
    return parts != {"noun"} or (word not in vocabulary.seen and (len(word) > 4 or word.lower() in vocabulary.seen))


def in_sentence_case(view: View, vocabulary: Vocabulary, is_item: bool) -> View:
    """The view with the words of headlines in lower case. The parser knows most names without their capital."""
    edits, start = list[Edit](), 0
    for end in (*(stop.end() for stop in _STOP.finditer(view.text)), len(view.text)):
        if (is_item and end < _SHORT) or not _NO_HEADLINE.search(view.text, start, end):
            edits += _headline(list(_WORD.finditer(view.text, start, end)), vocabulary, is_item and not start)
        start = end
    view = view.edited(edits)
    return view.edited([(0, 0, "the ")]) if is_item and _is_bare_noun(view.text, vocabulary) else view


def _is_bare_noun(text: str, vocabulary: Vocabulary) -> bool:
    """Whether an item is like "cheese" or "olive oil". The parser tells these from names only after an article."""
    if not _BARE_WORDS.fullmatch(text) or not FUNCTION_WORDS.isdisjoint(words := text.split()):
        return False
    first, last = vocabulary.parts_of_speech(words[0]), vocabulary.parts_of_speech(words[-1])
    if len(words) == 1:
        return "noun" in last and not vocabulary.is_lemma(text, "adj")
    return "noun" in last and ("adj" in first or "verb" not in first)  # "wash hands" is a clause


def _headline(words: list[re.Match[str]], vocabulary: Vocabulary, is_item: bool) -> list[Edit]:
    titled = [word for word in words if word[0].istitle() and word[0] != "I"]
    known = [word for word in titled if vocabulary.is_word(word[0])]
    content = [word[0] for word in words if word[0].lower() not in FUNCTION_WORDS]
    if is_item and len(words) < 4:  # too few words for the parser to tell a noun from a name by
        lowered = known if len(known) == len(titled) else []
    elif len(titled) < 3 or len(known) * 2 <= len(titled) or any(w.islower() and len(w) > 3 for w in content):
        lowered = []
    else:
        verbs = [word for word in content[1:] if word.istitle() and "verb" in vocabulary.parts_of_speech(word.lower())]
        is_prose = sum(word[0].islower() for word in words) > len(titled) / 1.5
        lowered = [word for word in known if word is not words[0]] if verbs and not is_prose else []
    return [(*word.span(), word[0].lower()) for word in lowered]
