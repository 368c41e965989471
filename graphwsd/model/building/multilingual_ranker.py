"""The ranker of a lexicon that the multilingual encoder reads, until its own examples refit it.

No large tagged corpus can teach one for every language, so it is linear, and has few weights.
"""

from collections.abc import Sequence

import numpy as np

from graphwsd.arrays import Arrays

# Logits for each unit of a column. Any other column counts for nothing until a refit.
LOGITS = {
    "definition.word": 12.5,
    "english.gain": 10.0,
    "english.nearest": 6.0,
    "english.count": 0.15,
    "topic.definition_in_sentence": 1.0,
    "examples.nearest": 2.5,
    "examples.attested": -1.8,  # so that an example of the usual similarity adds nothing
    "counts.count": 0.55,
    "counts.unattested": 0.8,  # the user's examples pull a definition towards every use of its word, which this undoes
    "counts.lacks_capital": -2.0,
    "analogy.pattern": 0.8,
    "analogy.proportions": 0.7,
    "analogy.listed_frame": 0.7,
}


def linear_ranker(english: Arrays, columns: Sequence[str]) -> Arrays:
    """It keeps the English ranker's scales, and its hidden units, which are silent until a refit."""
    direct = np.array([LOGITS.get(name, 0.0) for name in columns]) * english["deviation"]
    return {**english, "direct": np.pad(direct, (0, len(direct))), "out": np.zeros_like(english["out"])}
