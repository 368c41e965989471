"""Keeps the encoder's vectors of a corpus's words, so that tagging them again needs no encoder."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np

from graphwsd.analysis.readings import Target
from graphwsd.arrays import Arrays
from graphwsd.model.folder import ModelFile

PART = 25_000  # sentences whose vectors share a file, and are in memory together


class KeptVectors:
    """One task's view of a part. `numbers` gives each sentence's number in the corpus, by the sentence's id."""

    def __init__(self, file: Path | None, numbers: Mapping[int, int]) -> None:
        self._kept, self._numbers = ModelFile(file) if file else {"keys": np.zeros(0, np.int64)}, numbers

    def _key(self, target: Target) -> int:
        return self._numbers[id(target.syntax.sentence)] << 32 | crc32(f"{target.tokens}{target.cut}".encode())

    def recall(self, target: Target) -> np.ndarray | None:
        keys, key = self._kept["keys"], self._key(target)
        at = keys.searchsorted(key)
        return self._kept["vectors"][at] if at < len(keys) and keys[at] == key else None

    def of(self, targets: Iterable[Target]) -> list[Arrays]:
        """The vectors that tagging left on some targets, unless there are none."""
        found = {self._key(target): target.context for target in targets if target.context is not None}
        keys = sorted(found)
        vectors = np.array([found[key] for key in keys], np.int8)
        return [{"keys": np.array(keys, np.int64), "vectors": vectors}] if keys else []


def joined_vectors(tasks: Sequence[Arrays]) -> Arrays:
    """A part's arrays, from what its tasks kept."""
    return {name: np.concatenate([task[name] for task in tasks]) for name in ("keys", "vectors")}
