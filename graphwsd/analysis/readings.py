"""The ways to read a sentence's tokens as words of the lexicon, and the ones that are chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphwsd.analysis.syntax import Syntax

UNKNOWN = "not in the lexicon"
NAME = "a name"
CLOSE = 0.05  # the probability from which a reading is named as the rival
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb", "x": "phrase"}


def in_words(form: str, pos: str) -> str:
    return f'the {POS_NAMES[pos]} "{form.replace("_", " ")}"'


class Reading(NamedTuple):
    """One way to take some tokens for a word of the lexicon."""

    tokens: tuple[int, ...]
    form: str
    pos: str
    entry: int


@dataclass(slots=True)
class Target:
    """A word to tag: the reading that was chosen for some tokens, or the reason why they have none."""

    syntax: Syntax
    tokens: tuple[int, ...]
    head: int
    form: str
    pos: str
    lemma: int = -1  # in the lexicon
    allowed: Sequence[bool] | None = None  # for each of the lemma's senses, if its capitals rule some out
    reason: str = ""  # why it can have no sense
    probability: float = 1.0  # that the reading is right
    other_name: float = 0.0  # for a proper noun, the probability that it names something that the lexicon lacks
    rival: str = ""  # the reading that came next, in words, if it came close
    id: str = ""
    fixed: tuple[int, str] | None = None  # a sense that is settled, and by what
    sentence: int = 0  # its place in the batch
    cut: int = 0  # a token at which the encoder's reading of it starts or ends, if it reads only one clause
    context: np.ndarray | None = None  # the encoder's vector of it, once known


class Analysis(NamedTuple):
    """A sentence as the cues get it. Where it came with no tree, each token of `syntax` is a root."""

    syntax: Syntax
    # The readings on which examples have a say: multiwords, and a token's several lemmas of one part of speech.
    candidates: list[Reading]
    targets: list[Target]
