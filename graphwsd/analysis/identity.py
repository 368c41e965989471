"""What makes two occurrences the same one, and which of two annotations of it holds.

An occurrence is its sentence's letters and its own place among them. Neither changes with spacing, punctuation,
capitals or tokens, nor when a corpus is loaded or tagged again.
"""

import hashlib
import re
from collections.abc import Hashable, Sequence
from itertools import accumulate

from graphwsd.analysis.sentence import Sentence

_NO_LETTERS = re.compile(r"[\W_]+")


def letters_hash(sentence: Sentence) -> int:
    """Graphs and models store it, so it may never change."""
    letters = _NO_LETTERS.sub("", "".join(sentence.words)).lower()
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=8).digest(), "big", signed=True)


def letter_bounds(sentence: Sentence) -> list[int]:
    """Where each token starts and the last one ends, counted in letters and digits alone."""
    return [0, *accumulate(len(word if word.isalnum() else _NO_LETTERS.sub("", word)) for word in sentence.words)]


def letter_ranges(sentence: Sentence, tokens: Sequence[int]) -> list[int]:
    """The start and end of each of these tokens."""
    bounds = letter_bounds(sentence)
    return [bounds[token + side] for token in tokens for side in (0, 1)]


def places(sentence_hash: int, ranges: Sequence[int]) -> list[tuple[int, float]]:
    """Each letter of an occurrence. A token with no letters, such as %, stands between two."""
    pairs = zip(ranges[::2], ranges[1::2], strict=True)
    return [(sentence_hash, at) for start, end in pairs for at in range(start, end) or [start - 0.5]]


def overruled(annotations: Sequence[tuple[int, Sequence[Hashable]]]) -> list[bool]:
    """For each annotation, given as its order and what it covers, whether a later one covers any of that."""
    latest: dict[Hashable, int] = {}
    for order, covered in annotations:
        for one in covered:
            latest[one] = max(order, latest.get(one, order))
    return [any(latest[one] > order for one in covered) for order, covered in annotations]
