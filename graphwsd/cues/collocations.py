"""The word's form, its neighbours and its dependencies, against those of each sense's examples."""

from zlib import crc32

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import Arrays, pair, ranges
from graphwsd.lexicon.lexicon import Lexicon

KINDS = 7  # of feature; each is summed apart, and kept in the top three bits of its hash
SMOOTHING = 3.0  # examples' worth of belief that a feature says nothing


def local_features(syntax: Syntax, tokens: tuple[int, ...], pos: str) -> dict[int, str]:
    """Each feature's hash and its wording, in which _ is the word."""
    sentence, first, last = syntax.sentence, tokens[0], tokens[-1]
    lemmas, upos, relations, size = sentence.lemmas, sentence.upos, sentence.relations, len(sentence.words)
    head = syntax.head_of(tokens, pos)
    left, left_tag = (lemmas[first - 1], upos[first - 1]) if first else ("^", "^")
    right, right_tag = (lemmas[last + 1], upos[last + 1]) if last + 1 < size else ("$", "$")
    governor, relation = sentence.heads[head], relations[head]
    found = [
        (0, f'the form "{sentence.words[head].lower()}"'),
        (1, f'"{left} _"'),
        (1, f'"_ {right}"'),
        (2, f'"{left} _ {right}"'),
        (2, f'"{lemmas[first - 2] if first > 1 else "^"} {left} _"'),
        (2, f'"_ {right} {lemmas[last + 2] if last + 2 < size else "$"}"'),
        (3, f"{left_tag} _"),
        (3, f"_ {right_tag}"),
        (4, f"the role {relation} {syntax.preposition(head)}".rstrip()),
    ]
    if pos == "v":
        found.append((4, f"the frame {syntax.frame(head, tokens)}"))
    if governor >= 0:
        found.append((5, f'_ as {relation} of "{lemmas[governor]}"'))
    for child in syntax.children[head]:
        if relations[child] != "punct" and child not in tokens:
            found.append((5, f'"{lemmas[child]}" as its {relations[child]}'))
            found.append((6, f"{upos[child]} as its {relations[child]} {syntax.preposition(child)}".rstrip()))
    return {kind << 29 | crc32(wording.encode()) >> 3: wording for kind, wording in found}


def compile_collocations(lexicon: Lexicon, senses: np.ndarray, owners: np.ndarray, features: np.ndarray) -> Arrays:
    """`senses` has one item an example, and `owners` gives the example of each of `features`."""
    counts = np.bincount(senses, minlength=len(lexicon.synset)) + 0.5
    prior = counts / np.bincount(lexicon.lemma_of, counts)[lexicon.lemma_of]
    useful = lexicon.ambiguous[senses[owners]]
    keys, seen = np.unique(pair(senses[owners][useful], features[useful]), return_counts=True)
    sense = keys >> 32
    keys = pair(lexicon.lemma_of[sense], keys & 0xFFFFFFFF)
    order = np.argsort(keys, kind="stable")
    return {
        "keys": keys[order],
        "senses": sense[order].astype(np.int32),
        "counts": seen[order].astype(np.int32),
        # log p(sense | feature) / p(sense), less a term that all the lemma's senses share
        "weights": np.log1p(seen / (SMOOTHING * prior[sense]))[order].astype(np.float32),
    }


class Collocations:
    name = "collocations"

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    def features(self, batch: Batch) -> np.ndarray:
        arrays = self._arrays
        found = [local_features(target.syntax, target.tokens, target.pos) for target in batch.targets]
        hashes = np.array([own for features in found for own in features], np.int64)
        targets = np.repeat(np.arange(len(found)), [len(features) for features in found])
        keys = pair(batch.lemmas[targets], hashes)
        order = np.argsort(keys, kind="stable")  # sorted keys are found faster
        keys, hashes, targets = keys[order], hashes[order], targets[order]
        asked, rows = ranges(arrays["keys"].searchsorted(keys), arrays["keys"].searchsorted(keys, "right"))
        firsts = batch.starts[:-1]
        candidates = (firsts - batch.senses[firsts])[targets[asked]] + arrays["senses"][rows]
        batch.notes[self.name] = (found, candidates, hashes[asked], rows)
        cells = candidates * KINDS + (hashes[asked] >> 29)
        return np.bincount(cells, arrays["weights"][rows], len(batch) * KINDS).reshape(-1, KINDS)

    def because(self, batch: Batch, candidate: int) -> str | None:
        found, candidates, hashes, rows = batch.notes[self.name]
        keys, counts = self._arrays["keys"], self._arrays["counts"]
        matches = []
        for at in np.flatnonzero(candidates == candidate):
            key, own = keys[rows[at]], int(counts[rows[at]])
            total = int(counts[keys.searchsorted(key) : keys.searchsorted(key, "right")].sum())
            matches.append((-own / (total + 1), found[batch.owners[candidate]][int(hashes[at])], own, total))
        listed = [f"{wording} ({own} of {total})" for _, wording, own, total in sorted(matches)[:2]]
        return f"examples have this sense with {' and with '.join(listed)}" if listed else None
