"""The network that scores a span's readings against each other, and against its being none of them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from graphwsd.arrays import Arrays
from graphwsd.tagging.reading.features import Inputs
from graphwsd.tagging.reading.spans import PROPER

# What else a span may be: no content word, a name, or a word that the lexicon lacks, by its part of speech.
# For several tokens, "none" means that they are separate words.
OTHERS = ("none", "name", "n", "v", "a", "r")
# These two were chosen on semeval2007, Wikipedia's text and the development part of the English Web Treebank.
NAMED = 0.4  # logits for a name, since a common sense on one is a glaring mistake
SHARPNESS = 1.4  # the corpora disagree where either answer is good, which leaves the network too unsure


def logits(weights: Mapping[str, Any], inputs: Inputs, drop: Callable[[Any], Any] = lambda x: x) -> tuple[Any, Any]:
    """Of each option, and of each span's `OTHERS`. Fitting runs the same lines on tensors, with dropout."""
    around = weights["templates"][inputs.templates].sum(1) + inputs.summaries @ weights["summaries"]
    span = drop((around + inputs.vectors @ weights["vectors"] + weights["bias"]).clip(min=0))
    joined = (span @ weights["span"])[inputs.owners] + inputs.evidence @ weights["evidence"]
    option = (joined + weights["kind_bias"][inputs.kinds]).clip(min=0)
    of_kind = (span @ weights["kinds"])[inputs.owners, inputs.kinds]
    return of_kind + (option * weights["out"][inputs.kinds]).sum(1), span @ weights["others"]


def probabilities(weights: Arrays, inputs: Inputs, against: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """They sum to 1 for each span. `against` is taken from each option's logit.

    The logits are rounded, since their last bits vary with the batch's shape.
    """
    options, others = logits(weights, inputs)
    options += NAMED * (inputs.kinds == PROPER) - against
    others[:, OTHERS.index("name")] += NAMED
    options, others = (np.exp((SHARPNESS * part).round(6).clip(-50, 50)) for part in (options, others))
    totals = others.sum(axis=1) + np.bincount(inputs.owners, options, len(others))
    return options / totals[inputs.owners], others / totals[:, None]
