"""One lexicon's model as tagging sees it, and what a cue is."""

import threading
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cache, cached_property
from typing import Any, ClassVar, TypeVar

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.readings import Target
from graphwsd.arrays import Arrays
from graphwsd.encoder.contexts import contexts
from graphwsd.encoder.info import EncoderInfo
from graphwsd.encoder.multilingual import open_encoder
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.examples import Quotations
from graphwsd.model.manifest import EXAMPLES
from graphwsd.model.steps import Step

C = TypeVar("C", bound="Cue")


class Model:
    """Threads may share one."""

    def __init__(self, lexicon: Lexicon, encoder: EncoderInfo | None, files: Mapping[str, Arrays]) -> None:
        self.lexicon, self.files, self.domain = lexicon, files, ""
        self.multilingual = bool(encoder and encoder.multilingual)
        self._cues: dict[type, Any] = {}
        self._lock = threading.Lock()
        self._encoder = cache(lambda: encoder and open_encoder(files["encoder"], encoder))

    def in_domain(self, corpus: str, files: Mapping[str, Arrays]) -> "Model":
        """With the files that a corpus adds. The two models share their lexicon and encoder."""
        other = copy(self)
        other.domain, other.files, other._cues = corpus, {**self.files, **files}, {}
        return other

    def cue(self, kind: type[C]) -> C:
        if kind not in self._cues:
            self._cues[kind] = kind(self)
        return self._cues[kind]

    def encoder(self) -> Any:
        with self._lock:
            return self._encoder()

    def contexts(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        return contexts(batch, self.encoder)

    @cached_property
    def quotations(self) -> Quotations:
        names = [name for name in self.files if name.startswith(EXAMPLES)]
        return Quotations([name.removeprefix(EXAMPLES) for name in names], [self.files[name] for name in names])


class Cue:
    """One kind of evidence for a sense. graphwsd/cues/__init__.py lists them."""

    name: ClassVar[str]  # as --explain shows it
    revision: ClassVar[int] = 1  # raise it when the same files should give other scores
    steps: ClassVar[tuple[Step, ...]] = ()  # which compile its own files
    needs: ClassVar[tuple[str, ...]] = ()  # all files without which it stays out. With "encoder", `maxent` lacks it
    columns: ClassVar[Sequence[str]] = ()  # of `features`
    multilingual: ClassVar[bool | None] = None  # True if it is only for that encoder, and False if never

    def __init__(self, model: Model) -> None:
        self.model, self.lexicon, self.files = model, model.lexicon, model.files

    def reads_tree(self, target: Target) -> bool:
        """Whether evidence from the parse counts. It always does for the English rankers."""
        syntax = target.syntax
        return self.lexicon.language == "en" or syntax.has_tree or "root" in syntax.sentence.relations

    def features(self, batch: Batch) -> np.ndarray:
        """A row of scores for each candidate, whose weights the ranker learns. Only a cue with columns is asked."""
        raise NotImplementedError

    def shift(self, batch: Batch) -> np.ndarray | None:
        """What to add to each candidate's logit by rule, where SemCor could teach no ranker. It follows `features`."""
        return None

    def because(self, batch: Batch, candidate: int) -> str | None:
        """The evidence for a candidate in words, once the batch is scored."""
        raise NotImplementedError
