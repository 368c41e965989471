"""Assembles cues and methods from one lexicon's pieces."""

import threading
from collections.abc import Callable, Mapping
from functools import cache, cached_property

from graphwsd.analysis.batch import Cue
from graphwsd.arrays import Arrays
from graphwsd.cues.analogy import Analogy
from graphwsd.cues.collocations import Collocations
from graphwsd.cues.counts import Counts
from graphwsd.cues.density import Density
from graphwsd.cues.domain import Domain
from graphwsd.cues.similarity import Contexts, Definition, Nearest, Neighbours, Subject
from graphwsd.cues.topic import Topic
from graphwsd.encoder.encoder import Encoder
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import Quotations
from graphwsd.tagging.cascade import Cascade
from graphwsd.tagging.methods import DensityTagger, FirstSense
from graphwsd.tagging.scores import Method
from graphwsd.tagging.weighing import Ranked

Pieces = Mapping[str, Arrays]  # by role
EXAMPLES = "examples of "  # and a source's name, as a role
DEFAULT_TANK = "default tank"  # WordNet's, without the user's examples


def _once(make: Callable[[], Encoder]) -> Callable[[], Encoder]:
    lock, cached = threading.Lock(), cache(make)

    def made() -> Encoder:
        with lock:
            return cached()

    return made


class Toolkit:
    def __init__(self, lexicon: Lexicon, pieces: Pieces, domain: str | None = None, adapted: Pieces | None = None):
        """`adapted` holds the pieces of the corpus that `domain` names."""
        self.lexicon, self.pieces, self._domain, self._adapted = lexicon, pieces, domain, adapted or {}
        self.counts = Counts(lexicon, pieces["counts"])
        self.encoder = _once(lambda: Encoder.of_piece(pieces["encoder"]))

    def in_domain(self, domain: str, adapted: Pieces) -> "Toolkit":
        other = Toolkit(self.lexicon, self.pieces, domain, adapted)
        other.encoder = self.encoder
        return other

    @cached_property
    def quotations(self) -> Quotations:
        roles = [role for role in self.pieces if role.startswith(EXAMPLES)]
        return Quotations([(role.removeprefix(EXAMPLES), self.pieces[role]) for role in roles])

    @cached_property
    def analogy(self) -> Analogy:
        return Analogy(self.lexicon, self.pieces["seeds"], self._adapted.get("tank", self.pieces["tank"]))

    @cached_property
    def analogy_cue(self) -> Analogy:
        """The rankers' own. One new pattern in a tank moves the weights of nearly all verbs.

        So WordNet's rankers take the user's examples only as seeds, and a correction retags only its own word.
        """
        if self._adapted or DEFAULT_TANK not in self.pieces:
            return self.analogy
        return Analogy(self.lexicon, self.pieces["seeds"], self.pieces[DEFAULT_TANK])

    def cues(self, method: str) -> list[Cue]:
        """In the order of the ranker's inputs."""
        lexicon, pieces = self.lexicon, self.pieces
        cues: list[Cue] = [
            self.counts,
            Collocations(pieces["collocations"]),
            Topic(pieces["definition-topics"], pieces["example-topics"]),
            Density(lexicon, pieces["density"]),
            self.analogy_cue,
        ]
        if method == "combined":
            contexts, definitions, examples = (
                Contexts(self.encoder),
                pieces["definitions"],
                pieces["example-vectors"],
            )
            cues += [
                Definition(lexicon, contexts, definitions, examples),
                Nearest(contexts, examples, self.quotations),
                Neighbours(lexicon, contexts, pieces["spread"]),
                Subject(lexicon, definitions, pieces["spread"]),
            ]
        return cues

    def method(self, name: str) -> Method:
        density = Density(self.lexicon, self._adapted.get("density", self.pieces["density"]))
        if name == "first":
            return FirstSense(self.counts)
        if name == "density":
            return DensityTagger(density)
        if name == "analogy":
            return Cascade(self.analogy, self.counts)
        domain = Domain(self._domain, self._adapted["shares"], self.counts, density) if self._domain else None
        return Ranked(self.cues(name), self.pieces[name], self.counts, self.analogy_cue, domain)
