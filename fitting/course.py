"""The material that encoders learn from, as word pieces and synset numbers."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Question(NamedTuple):
    pieces: list[int]
    candidates: list[int]  # synsets
    right: list[bool]  # none is, in untagged text
    counts: list[int]  # other training examples of each candidate


class Lesson(NamedTuple):
    ids: list[int]
    questions: list[Question]


@dataclass
class Course:
    tagged: list[Lesson]
    untagged: list[Lesson]
    held_out: list[Lesson]
    definitions: list[Lesson]  # one a synset, which asks for all its pieces
    hypernyms: np.ndarray
    links: np.ndarray
    supersenses: np.ndarray
    supersense_names: np.ndarray
