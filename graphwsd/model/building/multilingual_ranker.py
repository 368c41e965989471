"""The ranker of a lexicon that the multilingual encoder reads, until its own examples refit it.

No large tagged corpus can teach one for every language, so it is linear, and has few weights.
"""

from collections.abc import Sequence

import numpy as np

from graphwsd.analysis.features import KINDS
from graphwsd.arrays import Arrays

SIMILARITY = 12.0
# Logits for each unit of a column. Any other column counts for nothing until a refit.
LOGITS = {
    "definition.word": SIMILARITY,
    "english.gain": SIMILARITY,
    "english.nearest": 4.5,
    "english.count": 0.15,
    "examples.nearest": 4.0,
    "examples.attested": -2.0,
    "counts.count": 0.3,
    "counts.lacks_capital": -2.0,
    "analogy.pattern": 0.5,
    **{f"collocations.{kind}": 0.1 for kind in KINDS},
}


def linear_ranker(english: Arrays, columns: Sequence[str]) -> Arrays:
    """It keeps the English ranker's scales, and its hidden units, which are silent until a refit."""
    direct = np.array([LOGITS.get(name, 0.0) for name in columns]) * english["deviation"]
    return {**english, "direct": np.pad(direct, (0, len(direct))), "out": np.zeros_like(english["out"])}
