"""The vectors of a batch's words in their sentences."""

from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np

from graphwsd.analysis.batch import Batch, Kept
from graphwsd.analysis.readings import Target
from graphwsd.analysis.sentence import Sentence, as_read
from graphwsd.arrays import pair, same_keys
from graphwsd.encoder.encoder import Encoder
from graphwsd.encoder.vectors import SCALE, rounded_unit

Tokens = tuple[int, ...]
ALIKE = 0.3  # the drop in similarity over which another use of the word loses 63% of its say
_CLAUSES = ("conj", "advcl", "parataxis", "root", "ccomp")
_JOINTS = ("CCONJ", "SCONJ", "PUNCT")


def contexts(batch: Batch, encoder: Callable[[], Encoder]) -> tuple[np.ndarray, np.ndarray]:
    """Each target's own vector, and the same joined with like uses of its lemma. They are made once a batch."""
    if "contexts" not in batch.notes:
        _cut_clauses(batch.targets)
        # Choosing a reading may have left a vector, which is of the whole sentence.
        new = [target for target in batch.targets if target.context is None or target.cut]
        new.sort(key=_passage)
        for own in (list(own) for _, own in groupby(new, _passage)):
            asked = [(own[0].syntax.sentence, [target.tokens for target in own])]
            for target, vector in zip(own, span_vectors(encoder, asked, batch.kept, own[0].cut), strict=True):
                target.context = vector
        words = np.array([target.context for target in batch.targets], np.float32)
        batch.notes["contexts"] = words, _with_like_uses(batch, words)
    return batch.notes["contexts"]


def _passage(target: Target) -> tuple[int, int]:
    return target.sentence, target.cut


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


def span_vectors(
    encoder: Callable[[], Encoder], asked: Sequence[tuple[Sentence, Sequence[Tokens]]], kept: Kept | None, cut: int = 0
) -> np.ndarray:
    """The vectors of some words of each sentence. Each depends only on its own tokens and the cut."""
    found = []
    for sentence, spans in (item for item in asked if item[1]):
        known = [kept.get(sentence, tokens, cut) for tokens in spans] if kept else [None]
        if all(vector is not None for vector in known):
            found.append(np.array(known, np.float32))
            continue
        found.append(rounded_unit(_encoded(encoder(), as_read(sentence), spans, cut)))
        if kept:
            for tokens, vector in zip(spans, found[-1], strict=True):
                kept.put(sentence, tokens, cut, vector)
    return np.concatenate(found)


def _encoded(encoder: Encoder, words: Sequence[str], spans: Sequence[Tokens], cut: int) -> np.ndarray:
    if not cut:
        return encoder.words(words, spans)
    return np.concatenate(
        [
            encoder.words([*words[:cut], "."], [tokens])
            if tokens[0] < cut
            else encoder.words(words[cut:], [[token - cut for token in tokens]])
            for tokens in spans
        ]
    )
