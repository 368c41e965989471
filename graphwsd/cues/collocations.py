"""The word's form, its neighbours and its dependencies, against those of each sense's examples."""

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.features import KINDS, local_features
from graphwsd.analysis.readings import Target
from graphwsd.arrays import Arrays, pair, ranges
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import Examples
from graphwsd.model.opened import Cue
from graphwsd.model.steps import step

SMOOTHING = 3.0  # examples' worth of belief that a feature says nothing
_TREELESS = ("form", "neighbour", "neighbours")  # the kinds that need no parser


@step("collocations")
def compile_collocations(lexicon: Lexicon, examples: Examples) -> Arrays:
    senses, (owners, features) = examples.senses, examples.values("features")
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


class Collocations(Cue):
    name, steps, needs, columns = "collocations", (compile_collocations,), ("collocations",), KINDS

    def _features_of(self, target: Target) -> dict[int, str]:
        found = local_features(target.syntax, target.tokens, target.pos)
        if self.reads_tree(target):
            return found
        return {own: wording for own, wording in found.items() if KINDS[own >> 29] in _TREELESS}

    def features(self, batch: Batch) -> np.ndarray:
        arrays = self.files["collocations"]
        found = list(map(self._features_of, batch.targets))
        hashes = np.array([own for features in found for own in features], np.int64)
        targets = np.repeat(np.arange(len(found)), [len(features) for features in found])
        keys = pair(batch.lemmas[targets], hashes)
        order = np.argsort(keys, kind="stable")  # sorted keys are found faster
        keys, hashes, targets = keys[order], hashes[order], targets[order]
        asked, rows = ranges(arrays["keys"].searchsorted(keys), arrays["keys"].searchsorted(keys, "right"))
        firsts = batch.starts[:-1]
        candidates = (firsts - batch.senses[firsts])[targets[asked]] + arrays["senses"][rows]
        batch.notes[self.name] = (found, candidates, hashes[asked], rows)
        cells = candidates * len(KINDS) + (hashes[asked] >> 29)
        return np.bincount(cells, arrays["weights"][rows], len(batch) * len(KINDS)).reshape(-1, len(KINDS))

    def because(self, batch: Batch, candidate: int) -> str | None:
        found, candidates, hashes, rows = batch.notes[self.name]
        keys, counts = self.files["collocations"]["keys"], self.files["collocations"]["counts"]
        matches = []
        for at in np.flatnonzero(candidates == candidate):
            key, own = keys[rows[at]], int(counts[rows[at]])
            total = int(counts[keys.searchsorted(key) : keys.searchsorted(key, "right")].sum())
            matches.append((-own / (total + 1), found[batch.owners[candidate]][int(hashes[at])], own, total))
        listed = [f"{wording} ({own} of {total})" for _, wording, own, total in sorted(matches)[:2]]
        return f"examples have this sense with {' and with '.join(listed)}" if listed else None
