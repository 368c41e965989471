"""The vectors of a batch's words in their sentences."""

from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.readings import Target
from graphwsd.arrays import pair, same_keys
from graphwsd.encoder.encoder import Encoder
from graphwsd.encoder.vectors import SCALE, rounded_unit

ALIKE = 0.3  # the drop in similarity over which another use of the word loses 63% of its say
_CLAUSES = ("conj", "advcl", "parataxis", "root", "ccomp")
_JOINTS = ("CCONJ", "SCONJ", "PUNCT")


def contexts(batch: Batch, encoder: Callable[[], Encoder]) -> tuple[np.ndarray, np.ndarray]:
    """Each target's own vector, and the same joined with like uses of its lemma. They are made once a batch."""
    if "contexts" not in batch.notes:
        _cut_clauses(batch.targets)
        if batch.kept:
            for target in batch.targets:
                target.context = batch.kept(target)
        if new := [target for target in batch.targets if target.context is None]:
            groups = groupby(new, lambda target: target.sentence)
            found = rounded_unit(np.concatenate([_encoded(encoder(), list(own)) for _, own in groups]))
            for target, vector in zip(new, found, strict=True):
                target.context = vector
        words = np.array([target.context for target in batch.targets], np.float32)
        batch.notes["contexts"] = words, _with_like_uses(batch, words)
    return batch.notes["contexts"]


def _with_like_uses(batch: Batch, words: np.ndarray) -> np.ndarray:
    """Each word's vector plus those of its lemma's other uses in the block, the more the more alike they are."""
    sums = words.copy()
    for same in same_keys(pair(batch.block_of, batch.lemmas)):
        if len(same) > 1:
            own = words[same]
            sums[same] = np.exp((own @ own.T / SCALE**2 - 1) / ALIKE) @ own
    return rounded_unit(sums)


def _cut_clauses(targets: Sequence[Target]) -> None:
    """The encoder blends two uses of one word. So a noun that recurs in another clause is read in its own alone."""
    nouns: dict[tuple[int, int], list[Target]] = {}
    for target in targets:
        if target.pos == "n":
            nouns.setdefault((target.sentence, target.lemma), []).append(target)
    for one, other in (uses for uses in nouns.values() if len(uses) == 2):
        sentence, between = one.syntax.sentence, range(one.tokens[-1] + 1, other.tokens[0])
        verbs = [t for t in between if sentence.upos[t] == "VERB" and sentence.relations[t] in _CLAUSES]
        joints = [t for t in between if verbs and t < verbs[-1] and sentence.upos[t] in _JOINTS]
        if joints:
            one.cut = other.cut = joints[-1]


def _encoded(encoder: Encoder, targets: Sequence[Target]) -> np.ndarray:
    """The vectors of one sentence's targets. Each depends only on the target's tokens and its cut."""
    words = targets[0].syntax.sentence.words
    vectors = encoder.words(words, [() if target.cut else target.tokens for target in targets])
    for at, (tokens, cut) in enumerate((target.tokens, target.cut) for target in targets):
        if tokens[0] < cut:
            vectors[at] = encoder.words([*words[:cut], "."], [tokens])[0]
        elif cut:
            vectors[at] = encoder.words(words[cut:], [[token - cut for token in tokens]])[0]
    return vectors
