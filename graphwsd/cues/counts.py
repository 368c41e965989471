"""How often the loaded examples have each sense, and how well its spelling fits the word.

WordNet's own counts and order are no features: they were made from SemCor, and would leak its labels.
"""

from collections.abc import Sequence

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.arrays import Arrays
from graphwsd.lexicon.lexicon import Lexicon


def compile_counts(lexicon: Lexicon, senses: np.ndarray, illustrative: np.ndarray, stated: Sequence[int]) -> Arrays:
    """`illustrative` marks a dictionary's examples, whose number says little about running text.

    `stated` has the sense of each seed that the user wrote down with no sentence.
    """
    size = len(lexicon.synset)
    running = np.bincount(senses[~illustrative], minlength=size)
    return {
        "running": running.astype(np.int32),
        "stated": np.bincount(np.array(stated, np.int64), minlength=size).astype(np.int32),
        "illustrative": np.bincount(senses[illustrative], minlength=size).astype(np.int32),
        "of_synset": np.bincount(lexicon.synset, running, len(lexicon.names)).astype(np.int32),
        "synonyms": np.bincount(lexicon.synset, minlength=len(lexicon.names)).astype(np.int32),
    }


class Counts:
    name = "counts"

    def __init__(self, lexicon: Lexicon, arrays: Arrays) -> None:
        self._lexicon, self._arrays = lexicon, arrays
        self.total = int(arrays["running"].sum())

    def in_text(self, batch: Batch) -> np.ndarray:
        return self._arrays["running"][batch.senses].astype(float)

    def of(self, batch: Batch) -> np.ndarray:
        return self.in_text(batch) + self._arrays["stated"][batch.senses]

    def prior(self, batch: Batch) -> np.ndarray:
        return batch.shares(self.of(batch) + 0.5)

    def features(self, batch: Batch) -> np.ndarray:
        arrays, counts, owners = self._arrays, self.of(batch), batch.owners
        capital = self._lexicon.arrays["capital"][batch.senses]
        firsts = [(t.syntax.sentence.words[t.tokens[0]][0].isupper(), t.tokens[0] > 0) for t in batch.targets]
        big, inside = np.array(firsts, bool)[owners].T
        pos = np.array([target.pos for target in batch.targets])[owners]
        return np.column_stack(
            [
                np.log1p(counts),
                self.prior(batch),
                counts == 0,
                np.log1p(arrays["illustrative"][batch.senses]),
                np.log1p(arrays["of_synset"][batch.synsets] - self.in_text(batch)),
                np.log(arrays["synonyms"][batch.synsets]),
                capital & ~big,
                capital & big & inside,
                self._lexicon.arrays["instance"][batch.synsets],
                np.log1p(batch.total(counts)),
                np.log(batch.sizes[owners]),
                *(pos == own for own in "nva"),
            ]
        )

    def because(self, batch: Batch, candidate: int) -> str | None:
        counts, form = self.of(batch), batch.targets[batch.owners[candidate]].form
        if counts[candidate]:
            total = batch.total(counts)[candidate]
            return f'{counts[candidate]:.0f} of the {total:.0f} tagged uses of "{form}" have this sense'
        if synonyms := self._arrays["of_synset"][batch.synsets[candidate]]:
            return f"tagged uses of its synonyms: {synonyms}"
        return None
