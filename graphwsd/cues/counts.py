"""How often the loaded examples have each sense, and how well its spelling fits the word.

WordNet's own counts and order are no features: they were made from SemCor, and would leak its labels.
"""

from functools import cached_property

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.seeds import CountedSeed
from graphwsd.arrays import Arrays
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import Examples
from graphwsd.model.opened import Cue
from graphwsd.model.steps import step


@step("counts")
def compile_counts(lexicon: Lexicon, examples: Examples, seeds: list[CountedSeed]) -> Arrays:
    """A dictionary's own examples are counted apart, since their number says little about running text."""
    size, senses, illustrative = len(lexicon.synset), examples.senses, examples.in_dictionary
    running = np.bincount(senses[~illustrative], minlength=size)
    stated = [lexicon.sense_ids[one.seed.key] for one in seeds if one.stated]
    return {
        "running": running.astype(np.int32),
        "stated": np.bincount(np.array(stated, np.int64), minlength=size).astype(np.int32),
        "illustrative": np.bincount(senses[illustrative], minlength=size).astype(np.int32),
        "of_synset": np.bincount(lexicon.synset, running, len(lexicon.names)).astype(np.int32),
        "synonyms": np.bincount(lexicon.synset, minlength=len(lexicon.names)).astype(np.int32),
    }


class Counts(Cue):
    name, steps, needs = "counts", (compile_counts,), ("counts",)
    columns = (
        *("count", "share", "unattested", "in_dictionary", "in_synonyms", "synonyms", "lacks_capital", "has_capital"),
        *("instance", "uses", "senses", "noun", "verb", "adjective", "added"),
    )

    @cached_property
    def total(self) -> int:
        return int(self.files["counts"]["running"].sum())

    @cached_property
    def modern(self) -> np.ndarray:
        """The senses of `modern`. They are newer than SemCor, so its not having them says little."""
        return self.lexicon.added_by() & (self.files["counts"]["illustrative"] > 0)

    @cached_property
    def by_user(self) -> np.ndarray:
        """For each sense, whether the user added it to the lexicon."""
        return self.lexicon.added_by() & ~self.modern

    def in_text(self, batch: Batch) -> np.ndarray:
        return self.files["counts"]["running"][batch.senses].astype(float)

    def of(self, batch: Batch) -> np.ndarray:
        return self.in_text(batch) + self.files["counts"]["stated"][batch.senses]

    def prior(self, batch: Batch) -> np.ndarray:
        return batch.shares(self.of(batch) + 0.5)

    def features(self, batch: Batch) -> np.ndarray:
        arrays, counts, owners = self.files["counts"], self.of(batch), batch.owners
        capital = self.lexicon.arrays["capital"][batch.senses]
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
                self.lexicon.arrays["instance"][batch.synsets],
                np.log1p(batch.total(counts)),
                np.log(batch.sizes[owners]),
                *(pos == own for own in "nva"),
                self.modern[batch.senses],
            ]
        )

    def because(self, batch: Batch, candidate: int) -> str | None:
        counts, form = self.of(batch), batch.targets[batch.owners[candidate]].form
        if counts[candidate]:
            total = batch.total(counts)[candidate]
            return f'{counts[candidate]:.0f} of the {total:.0f} tagged uses of "{form}" have this sense'
        if synonyms := self.files["counts"]["of_synset"][batch.synsets[candidate]]:
            return f"tagged uses of its synonyms: {synonyms}"
        return None
