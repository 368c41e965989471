"""What a method is, and what it returns."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from graphwsd.analysis.batch import Batch

Reason = tuple[str, int, str]  # a cue, the candidate that it favours, and why


class Scores(NamedTuple):
    probabilities: np.ndarray  # one a candidate; all 0 for a target on which the method abstains
    explain: Callable[[int], list[Reason]]  # for a target
    steps: Sequence[str] = ()  # for each target, which step of a cascade decided


class Method(Protocol):
    pos: str  # the parts of speech that it tags
    remembers: bool  # whether a sentence that the user tagged gets that tag

    def score(self, batch: Batch) -> Scores: ...
