"""The candidates of many words as flat arrays, so that a cue scores them all at once."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from graphwsd.analysis.readings import Target
from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import offsets, rows_of

if TYPE_CHECKING:
    from graphwsd.lexicon.lexicon import Lexicon


class Kept(Protocol):
    """A store of the encoder's vectors, by a word's sentence, its tokens and its cut."""

    def get(self, sentence: Sentence, tokens: tuple[int, ...], cut: int) -> np.ndarray | None: ...

    def put(self, sentence: Sentence, tokens: tuple[int, ...], cut: int, vector: np.ndarray) -> None: ...


class Batch:
    """Every sense of each target's lemma is a candidate. No target's scores depend on another block."""

    def __init__(
        self,
        lexicon: "Lexicon",
        blocks: Sequence[Sequence[Syntax]],
        targets: Sequence[Target],
        kept: Kept | None = None,
        fixed: Sequence[tuple[int, int]] = (),
    ) -> None:
        """`fixed` has the sentence and the sense of each word whose sense the caller gave."""
        self.lexicon, self.targets, self.kept, self.fixed = lexicon, targets, kept, fixed
        self.sentences = [syntax for block in blocks for syntax in block]
        self.block_of_sentence = np.repeat(np.arange(len(blocks)), [len(block) for block in blocks])
        self.lemmas = np.array([target.lemma for target in targets], np.int64)
        self.sentence_of = np.array([target.sentence for target in targets], np.int64)
        self.block_of = self.block_of_sentence[self.sentence_of]
        self.owners, self.senses = rows_of(lexicon.first_sense, self.lemmas)  # one item a candidate
        self.sizes = np.bincount(self.owners, minlength=len(targets))
        self.starts = offsets(self.sizes)
        self.synsets = lexicon.synset[self.senses]
        self.notes: dict[Any, Any] = {}  # what a cue keeps from scoring, to explain with

    def __len__(self) -> int:
        return len(self.senses)

    @cached_property
    def allowed(self) -> np.ndarray:
        allowed = ~self.lexicon.hidden[self.senses]
        for at, target in enumerate(self.targets):
            if target.allowed is not None:
                allowed[self.candidates(at)] &= target.allowed
        return allowed

    def candidates(self, target: int) -> slice:
        return slice(self.starts[target], self.starts[target + 1])

    def total(self, values: np.ndarray) -> np.ndarray:
        """For each candidate, the sum over its target's candidates."""
        return np.add.reduceat(values, self.starts[:-1])[self.owners]

    def highest(self, values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, self.starts[:-1])[self.owners]

    def shares(self, values: np.ndarray) -> np.ndarray:
        """Values that sum to 1 for each target, or stay 0 where all are."""
        return values / np.maximum(self.total(values), 1e-300)

    def softmax(self, logits: np.ndarray) -> np.ndarray:
        return self.shares(np.exp(logits - self.highest(logits)))

    def best(self, values: np.ndarray) -> np.ndarray:
        """Each target's first candidate with the highest value."""
        tops = np.flatnonzero(values == self.highest(values))
        return tops[np.searchsorted(tops, self.starts[:-1])]
