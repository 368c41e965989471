"""The English inflections that the regular endings and a lexicon's irregular forms leave out."""

import re
from collections.abc import Mapping

TENS = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties")

_DECADE = re.compile(r"'?([2-9]|[12][0-9]{2})0'?s")
_DOUBLED = {  # "gutted", "hotter", "quizzes"
    "v": re.compile(r"(.*[aeiouy]([b-df-hj-np-tvxz]))\2(?:ed|ing|es)"),
    "a": re.compile(r"(.*[aeiou]([b-df-hj-np-tvxz]))\2(?:er|est)"),
    "n": re.compile(r"(.*[aeiou]([sz]))\2es"),
}
_RESPELLED = {
    "v": {"cked": "c", "cking": "c", "ying": "ie"},
    "a": {"ier": "y", "iest": "y"},
    "n": {"people": "person"},
}
_LONGEST_PART = 10  # letters of an irregular form that ends a compound


def further_bases(word: str, pos: str, irregular: Mapping[str, str]) -> list[str]:
    """Guesses at the base of a lower-case word. `irregular` maps "children n" to "child"."""
    if pos not in _DOUBLED:
        return []
    found = [doubled[1]] if (doubled := _DOUBLED[pos].fullmatch(word)) else []
    found += [word[: -len(end)] + base for end, base in _RESPELLED[pos].items() if word.endswith(end)]
    key = f"{word} {pos}"
    for at in range(max(2, len(word) - _LONGEST_PART), len(word) - 2):  # "schoolchildren", "outran"
        if bases := irregular.get(key[at:]):
            found += [word[:at] + base for base in bases.split()]
    return found


def decade(word: str) -> str:
    """The lemma of a word such as "70s" or "1970's", which is no plural of a number. It is empty for other words."""
    if not (found := _DECADE.fullmatch(word)):
        return ""
    return TENS[int(found[1]) - 2] if len(found[1]) == 1 else f"{found[1]}0s"


def with_final_g(word: str) -> str:
    """The standard spelling of a word such as "fishin'". Any other word stays as it is."""
    return word[:-1] + "g" if word.endswith("in'") else word
