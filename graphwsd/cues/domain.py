"""Adapts a ranker to one corpus, from what the tagger and density made of its unlabelled text."""

from collections.abc import Iterable

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.arrays import Arrays
from graphwsd.cues.counts import Counts
from graphwsd.cues.density import Density
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.opened import Cue, Model
from graphwsd.model.steps import step

TAGGER = 1.0  # the weight of the tagger's own shares in the corpus
GENERAL = 0.8  # that of the general prior, which is taken out
DENSITY = 0.15  # that of density's p(l|w) in the corpus
ENOUGH = 5.0  # uses of a word at which the corpus is half trusted
NAMED = 15.0  # the log odds that a block is in the domain, before its words are seen
SMOOTHING = 20_000.0  # words of general text that are mixed into the corpus's frequencies
BEYOND_NOUNS = 0.4  # the senses of other words depend less on the domain


@step("domain_shares")
def compile_domain(lexicon: Lexicon, expected: Iterable[tuple[str, float]]) -> Arrays:
    """From each sense's probabilities, summed over the corpus."""
    sums = np.zeros(len(lexicon.synset), np.float32)
    for key, total in expected:
        sums[lexicon.sense_ids[key]] = total
    return {"expected": sums}


class Domain(Cue):
    name, steps, needs = "domain", (compile_domain,), ("domain_shares", "domain_density", "counts")

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._counts, self._density = model.cue(Counts), Density(model, in_domain=True)
        self._expected = self.files["domain_shares"]["expected"]
        self._size = float(self._expected.sum(dtype=float))

    def shift(self, batch: Batch) -> np.ndarray:
        """What to add to the logits. It is 0 for a word that the corpus lacks."""
        expected, even = self._expected[batch.senses].astype(float), 1 / batch.sizes[batch.owners]
        uses = batch.total(expected)
        # The general examples are older than the senses of `modern`, and the ranker does not hold that against them.
        prior = np.where(self._counts.modern[batch.senses], even, self._counts.prior(batch))
        evidence = (
            TAGGER * np.log(batch.shares(expected) + 0.02 * even)
            - GENERAL * np.log(prior)
            + DENSITY * np.log(self._density.lexical(batch) + 0.5 * even)
        )
        strength = np.array([1.0 if target.pos == "n" else BEYOND_NOUNS for target in batch.targets])
        return (strength * self._belongs(batch))[batch.owners] * evidence * uses / (uses + ENOUGH)

    def _belongs(self, batch: Batch) -> np.ndarray:
        """For each target, the chance that its block is like the corpus and not like general text.

        It is naive Bayes over the block's ambiguous words, so a short text stays in the domain that the user named.
        """
        firsts = batch.starts[:-1]
        general = (batch.total(self._counts.of(batch))[firsts] + 1) / (self._counts.total + SMOOTHING)
        own = batch.total(self._expected[batch.senses].astype(float))[firsts]
        odds = np.log((own / general + SMOOTHING) / (self._size + SMOOTHING))
        return 0.5 + 0.5 * np.tanh((NAMED + np.bincount(batch.block_of, odds))[batch.block_of] / NAMED * 2)

    def because(self, batch: Batch, candidate: int) -> str:
        share = batch.shares(self._expected[batch.senses].astype(float))[candidate]
        return (
            f"in {self.model.domain} the tagger gives this sense {share:.0%} of the word's uses, "
            f"against {self._counts.prior(batch)[candidate]:.0%} in the examples"
        )
