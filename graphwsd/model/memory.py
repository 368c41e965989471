"""A sentence that the user tagged gets that tag, however it is spaced, punctuated or tokenised."""

from collections.abc import Iterator

import numpy as np

from graphwsd.analysis.identity import letter_bounds, letters_hash
from graphwsd.analysis.sentence import Sentence
from graphwsd.arrays import Arrays, ragged
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import Examples
from graphwsd.model.steps import step


@step("memory")
def compile_memory(lexicon: Lexicon, examples: Examples) -> Arrays:
    rows = sorted(  # the latest first, for where one token of a text joins the words of two examples
        (sentence, -order, -example, lexicon.sense_ids[key], letters)
        for example, order, sentence, letters, key in examples.annotations
        if examples.holds[example]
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
