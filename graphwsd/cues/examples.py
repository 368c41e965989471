"""The word against each sense's examples: their mean, and the nearest."""

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.arrays import Arrays, offsets, place_in_group, rows_of, same_keys
from graphwsd.encoder.vectors import KEPT, SCALE, candidate_cosines, group_means, quantise, scattered
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import Examples
from graphwsd.model.opened import Cue
from graphwsd.model.steps import step


@step("example_vectors", revision=2)
def compile_example_vectors(lexicon: Lexicon, examples: Examples, vectors: np.ndarray) -> Arrays:
    """For each sense: the mean of its examples, the mean of the user's alone ("taught"), and the examples it keeps."""
    senses, numbers, users = examples.senses, examples.numbers, examples.by_user
    useful = np.flatnonzero(vectors.any(axis=1))
    order = useful[np.lexsort((scattered(numbers[useful]), ~users[useful], senses[useful]))]
    kept = order[(place_in_group(senses[order]) < KEPT) | users[order]]
    arrays = {
        "vectors": vectors[kept],
        "numbers": numbers[kept],
        "at": offsets(np.bincount(senses[kept], minlength=len(lexicon.synset))),
    }
    for name, chosen in (("means", order), ("taught", order[users[order]])):
        attested, groups, counts = np.unique(senses[chosen], return_inverse=True, return_counts=True)
        rows = np.zeros(len(lexicon.synset), np.int32)  # row 0 holds zeros
        rows[attested] = np.arange(1, len(attested) + 1)
        means = quantise(group_means(groups + 1, vectors[chosen], len(attested) + 1))
        arrays |= {name: means, f"{name}.rows": rows, f"{name}.counts": np.pad(counts, (1, 0))}
    return arrays


class Nearest(Cue):
    name, steps, needs = "examples", (compile_example_vectors,), ("encoder", "example_vectors")
    columns = ("nearest", "mean", "mean_like_uses", "attested")

    def features(self, batch: Batch) -> np.ndarray:
        arrays, (words, lemmas) = self.files["example_vectors"], self.model.contexts(batch)
        rows = arrays["means.rows"][batch.senses]
        at, groups, cosines = arrays["at"], same_keys(batch.lemmas), []
        firsts = batch.senses[batch.starts[:-1]]
        starts, ends = at[firsts].tolist(), at[firsts + batch.sizes].tolist()  # of the lemma's examples
        for targets in groups:
            own = arrays["vectors"][starts[targets[0]] : ends[targets[0]]]
            cosines.append((words[targets] @ own.astype(np.float32).T).ravel())
        _, candidates = rows_of(batch.starts, np.concatenate(groups))  # in the order of `cosines`
        counts = (at[batch.senses + 1] - at[batch.senses])[candidates]
        nearest, attested = np.zeros(len(batch)), np.flatnonzero(counts)
        nearest[candidates[attested]] = np.maximum.reduceat(np.concatenate(cosines), offsets(counts)[attested])
        means = candidate_cosines(batch, arrays["means"], rows, words, lemmas)
        return np.column_stack([nearest / SCALE**2, *means, rows > 0])

    def because(self, batch: Batch, candidate: int) -> str | None:
        arrays = self.files["example_vectors"]
        start, end = arrays["at"][batch.senses[candidate] : batch.senses[candidate] + 2]
        if start == end:
            return None
        cosines = arrays["vectors"][start:end] @ self.model.contexts(batch)[0][batch.owners[candidate]]
        quoted = self.model.quotations.quote(int(arrays["numbers"][start + cosines.argmax()]))
        return f"the nearest example is {quoted}, at similarity {cosines.max() / SCALE**2:.2f}"
