"""Scripts that put no spaces between words: those of Chinese, Japanese, Thai, Lao, Khmer and Burmese."""

import re
import unicodedata
from collections.abc import Iterator

UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff01-\uff0f\uff1a-\uff1f\uff61-\uff9f\U00020000-\U0003ffff]"
)


def characters(word: str, start: int) -> Iterator[tuple[int, int]]:
    """The spans of a token that starts at `start`, cut around each unspaced character. Marks stay on their letter."""
    first, alone = 0, False
    for at, letter in enumerate(word):
        if at and unicodedata.category(letter)[0] == "M":
            continue
        was_alone, alone = alone, bool(UNSPACED.match(letter))
        if at and (alone or was_alone):
            yield start + first, start + at
            first = at
    yield start + first, start + len(word)


def is_character(token: str) -> bool:
    """Whether a token is one character of such a script, with its marks."""
    return bool(UNSPACED.match(token)) and all(unicodedata.category(mark)[0] == "M" for mark in token[1:])


def letters_worth(word: str) -> int:
    """A word's length in letters, where a Han character says as much as three."""
    return len(word) * (3 if word >= "\u3400" and UNSPACED.match(word) else 1)
