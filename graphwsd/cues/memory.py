"""A sentence that the user tagged gets that tag, however it is spaced, punctuated or tokenised."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from graphwsd.model.arrays import Arrays, Strings, ragged
from graphwsd.model.lexicon import Lexicon
from graphwsd.text.sentence import Sentence

_NO_LETTERS = re.compile(r"[\W_]+")


def fingerprint(sentence: Sentence) -> int:
    letters = _NO_LETTERS.sub("", "".join(sentence.words)).lower()
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=8).digest(), "big", signed=True)


def _bounds(sentence: Sentence) -> list[int]:
    return [
        0,
        *accumulate(len(word) if word.isalnum() else len(_NO_LETTERS.sub("", word)) for word in sentence.words),
    ]


def letter_ranges(sentence: Sentence, tokens: Sequence[int]) -> list[int]:
    """The start and end of each token, counted in letters and digits alone."""
    bounds = _bounds(sentence)
    return [bounds[token + side] for token in tokens for side in (0, 1)]


def compile_memory(lexicon: Lexicon, extracts: Sequence[tuple[str, Arrays]], starts: Sequence[int]) -> Arrays:
    """From the user's sources, and the number of each one's first example."""
    rows = []
    for (_, arrays), start in zip(extracts, starts, strict=True):
        keys, at, letters = Strings(arrays, "keys").all(), arrays["letters.at"], arrays["letters"]
        for row, (key, sentence) in enumerate(zip(arrays["key"], arrays["sentence"], strict=True)):
            own = letters[at[row] : at[row + 1]].tolist()
            rows.append((int(arrays["fingerprints"][sentence]), -start - row, lexicon.sense_ids[keys[key]], own))
    rows.sort()  # the latest example first, so that a correction wins
    columns = np.array([row[:3] for row in rows], np.int64).reshape(-1, 3).T
    ranges = ragged("letters", [row[3] for row in rows])
    return {"fingerprints": columns[0], "examples": -columns[1], "senses": columns[2], **ranges}


def recall(memory: Arrays, sentence: Sentence) -> Iterator[tuple[tuple[int, ...], int, int]]:
    """The tokens, sense and example number of each word that the user tagged in this sentence."""
    if not len(prints := memory["fingerprints"]):
        return
    own = fingerprint(sentence)
    used: set[int] = set()
    for row in range(prints.searchsorted(own), prints.searchsorted(own, "right")):
        bounds = _bounds(sentence)
        wanted = memory["letters"][memory["letters.at"][row] : memory["letters.at"][row + 1]].reshape(-1, 2)
        tokens = tuple(
            token
            for token, (start, end) in enumerate(zip(bounds, bounds[1:], strict=False))
            if any(start < b and a < end or start == a == b == end for a, b in wanted.tolist())
        )
        if tokens and used.isdisjoint(tokens):
            used.update(tokens)
            yield tokens, int(memory["senses"][row]), int(memory["examples"][row])
