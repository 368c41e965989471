"""A sentence that the user tagged gets that tag, however it is spaced, punctuated or tokenised."""

from collections.abc import Iterator, Sequence

import numpy as np

from graphwsd.analysis.identity import letter_bounds, letters_hash
from graphwsd.analysis.sentence import Sentence
from graphwsd.arrays import Arrays, Strings, ragged
from graphwsd.lexicon.lexicon import Lexicon


def annotations(extracts: Sequence[tuple[str, Arrays]]) -> Iterator[tuple[int, int, list[int], str]]:
    """Each example of the user's sources: its order, its sentence's hash, its ranges of letters, and its sense."""
    for _, arrays in extracts:
        keys, at, letters = Strings(arrays, "keys").all(), arrays["letters.at"].tolist(), arrays["letters"].tolist()
        hashes = arrays["fingerprints"][arrays["sentence"]].tolist()
        for row, (order, key) in enumerate(zip(arrays["order"].tolist(), arrays["key"].tolist(), strict=True)):
            yield order, hashes[row], letters[at[row] : at[row + 1]], keys[key]


def compile_memory(lexicon: Lexicon, extracts: Sequence[tuple[str, Arrays]], first: int, holds: np.ndarray) -> Arrays:
    """From the user's sources, the number of their first example, and whether each of all examples holds."""
    rows = sorted(  # the latest first, for where one token of a text joins the words of two examples
        (sentence, -order, -example, lexicon.sense_ids[key], letters)
        for example, (order, sentence, letters, key) in enumerate(annotations(extracts), first)
        if holds[example]
    )
    columns = np.array([row[:4] for row in rows], np.int64).reshape(-1, 4).T
    ranges = ragged("letters", [row[4] for row in rows])
    return {"fingerprints": columns[0], "examples": -columns[2], "senses": columns[3], **ranges}


def recall(memory: Arrays, sentence: Sentence) -> Iterator[tuple[tuple[int, ...], int, int]]:
    """The tokens, sense and example number of each word that the user tagged in this sentence."""
    if not len(prints := memory["fingerprints"]):
        return
    own = letters_hash(sentence)
    used: set[int] = set()
    for row in range(prints.searchsorted(own), prints.searchsorted(own, "right")):
        bounds = letter_bounds(sentence)
        wanted = memory["letters"][memory["letters.at"][row] : memory["letters.at"][row + 1]].reshape(-1, 2)
        tokens = tuple(
            token
            for token, (start, end) in enumerate(zip(bounds, bounds[1:], strict=False))
            if any(start < b and a < end or start == a == b == end for a, b in wanted.tolist())
        )
        if tokens and used.isdisjoint(tokens):
            used.update(tokens)
            yield tokens, int(memory["senses"][row]), int(memory["examples"][row])
