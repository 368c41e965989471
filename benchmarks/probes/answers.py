"""A peer's answers on gold sentences."""

from collections.abc import Callable
from typing import Any

from benchmarks.probes.timing import Row, read


def keys(synsets_of: Callable[[Row], list[Any]], sentences: str) -> Row:
    """For each instance answered, all the sense keys of the chosen synset."""
    found = {
        target[0]: [lemma.key() for lemma in synset.lemmas()]
        for sentence in read(sentences)
        for target, synset in zip(sentence["targets"], synsets_of(sentence), strict=True)
        if synset
    }
    return {"answers": found}
