"""Informal spellings as the parser knows them: contractions without an apostrophe, a dropped g, and decades."""

import re
from collections.abc import Iterator
from typing import Any

from graphwsd.analysis.english.endings import TENS
from graphwsd.analysis.english.vocabulary import DETERMINERS, Vocabulary
from graphwsd.analysis.view import Edit, Parse, View, letters_before, word_after, word_before

# The words that spaCy always takes for contractions, each with the place of the apostrophe when it is one.
_TWO_WAYS = {"id": 1, "wed": 2, "cant": 3, "wont": 3, "hows": 3, "whys": 3}
_EITHER = re.compile(r"[IiWwCcHh](?<![\w'@#./-].)(?:(?<=[Ii])d|ed|ant|ont|ows|hys)(?![\w'@-]|\.\w)")
_AFTER_WOULD = re.compile(
    r"be|been|have|had|do|go|get|like|love|hate|say|think|rather|better|not|never|just|also|still|probably|really"
)
_BEFORE_CLAUSE = re.compile(r"|and|but|so|if|then|that|when|because|think|thought|said|wish|knew|guess|maybe|yes|yeah")
_NO_G = re.compile(r"in(?<=[A-Za-z]{2}in)(?:'(?!\w)|(?![\w'@/-]|\.\w))")
_OPEN_QUOTE = re.compile(r"(?<!\w)'\w[^']*$")
_DECADE = re.compile(r"0'?s\b")
_DECADE_START = re.compile(r"(?<![\w.,:$£'])(?:'|1[0-9]|20)?[0-9]$")
_BEFORE_DECADE = DETERMINERS | {"early", "mid", "late", "and", "or", "low", "high", "upper"}
_DECADES = frozenset([*TENS, *(f"{year}s" for year in range(1000, 2100, 10))])


def keep_words_whole(tokenizer: Any) -> None:
    """Stop spaCy from splitting real words. `respelled` gives them an apostrophe where they are contractions."""
    for word in _TWO_WAYS:
        for form in (word, word.title()):
            tokenizer.add_special_case(form, [{"ORTH": form}])


def respelled(view: View, vocabulary: Vocabulary) -> View:
    view = view.rewritten(_EITHER, lambda found: _apostrophe(found, vocabulary))
    return view.rewritten(_NO_G, lambda found: _dropped_g(found, vocabulary)).rewritten(_DECADE, _decade)


def mend_lemmas(parse: Parse) -> None:
    """A decade is a noun and its own lemma, where spaCy sees a number or a plural. Nor is "wed" from "we"."""
    if not _DECADES.isdisjoint(parse.words):
        for at, word in enumerate(parse.words):
            if word in _DECADES:
                parse.lemmas[at], parse.upos[at] = word, "NOUN"
    if "we" in parse.lemmas:
        parse.lemmas[:] = [
            "wed" if w.lower() == "wed" else own for w, own in zip(parse.words, parse.lemmas, strict=True)
        ]


def _apostrophe(found: re.Match[str], vocabulary: Vocabulary) -> Iterator[Edit]:
    word, text = found[0].lower(), found.string
    before, after = word_before(text, found.start()), word_after(text, found.end()).lower()
    if word not in _TWO_WAYS or before in DETERMINERS:
        return
    if word.endswith("d"):  # "would" or "had", which a verb or an adverb follows
        parts = vocabulary.parts_of_speech(after)
        is_likely = "verb" in parts and after not in ("is", "was", "has", "are", "card", "cards", "number", "numbers")
        is_likely = is_likely or (after.endswith("ly") and "adv" in parts)
        is_contraction = bool(_AFTER_WOULD.fullmatch(after) or (is_likely and _BEFORE_CLAUSE.fullmatch(before)))
    else:
        is_contraction = after not in ("and" if word.endswith("s") else "to", "of") and before not in ("of", "with")
    if is_contraction:
        at = found.start() + _TWO_WAYS[word]
        yield at, at, "'"


def _dropped_g(found: re.Match[str], vocabulary: Vocabulary) -> Iterator[Edit]:
    text, end = found.string, found.start() + 2
    word = letters_before(text, end)
    full, is_word = word.lower() + "g", vocabulary.is_word(word)
    if found[0] == "in'" and not (is_word and _OPEN_QUOTE.search(text, max(0, end - 200), end)):
        if vocabulary.is_word(full) or full in vocabulary.seen:
            yield end, end + 1, "g"
    elif word.islower() and not is_word and full in vocabulary.seen:  # "raisin" and "Darlin" stay as they are
        yield end, end, "g"


def _decade(found: re.Match[str]) -> Iterator[Edit]:
    text = found.string
    if not (opening := _DECADE_START.search(text, max(0, found.start() - 3), found.start())):
        return
    start, digits = opening.start(), opening[0].lstrip("'")
    hyphenated = text[start - 1 : start] == "-"
    is_sure = opening[0][0] == "'" or word_before(text, start - hyphenated) in _BEFORE_DECADE
    if len(digits) == 3:  # "1970's best film" is of one year
        shown = f"{digits}0s" if is_sure or found[0] == "0s" else ""
    else:  # "wait 30s" is in seconds
        shown = TENS[int(digits) - 2] if digits > "1" and (is_sure or digits in "5789") else ""
    if shown:
        if hyphenated and len(digits) == 3:
            yield start - 1, start - 1, " "
            yield start, start, " "
        yield start, found.end(), shown
