"""Texts and rows of uneven length as flat arrays, which a file can map."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise

import numpy as np

Arrays = Mapping[str, np.ndarray]


def strings(name: str, texts: Iterable[str]) -> dict[str, np.ndarray]:
    """The arrays that `Strings` reads."""
    encoded = [text.replace("\0", "\ufffd").encode() + b"\0" for text in texts]
    return {
        name: np.frombuffer(b"".join(encoded), np.uint8),
        f"{name}.at": offsets([len(e) for e in encoded]),
    }


class Strings:
    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes, self._at = arrays[name].data, arrays[f"{name}.at"].data

    def __len__(self) -> int:
        return len(self._at) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._bytes[self._at[index] : self._at[index + 1] - 1], "utf-8")

    def between(self, start: int, end: int) -> list[str]:
        return str(self._bytes[self._at[start] : self._at[end]], "utf-8").split("\0")[:-1]

    def all(self) -> list[str]:
        return self.between(0, len(self))

    def places(self) -> dict[str, int]:
        return dict(zip(self.all(), range(len(self)), strict=True))


def offsets(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    """Where each row starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ragged(name: str, rows: Sequence[Sequence[int]], dtype: type = np.uint32) -> dict[str, np.ndarray]:
    values: np.ndarray = np.fromiter(chain.from_iterable(rows), dtype)
    return {name: values, f"{name}.at": offsets([len(row) for row in rows])}


def ranges(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every index in the ranges, as the number of its range and the index itself."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(lengths))[owners]


def rows_of(at: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`ranges` for chosen rows of a ragged array."""
    return ranges(at[rows], at[rows + 1])


def pair(high: np.ndarray, low: np.ndarray) -> np.ndarray:
    """Two numbers as one key that sorts by the first."""
    return (np.asarray(high, np.int64) << 32) | np.asarray(low, np.int64)


def find(keys: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of `wanted` are among the sorted `keys`, and where."""
    if not len(keys):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    hits = np.flatnonzero(keys[places] == wanted)
    return hits, places[hits]


def place_in_group(groups: np.ndarray) -> np.ndarray:
    """0, 1, 2... within each run of a sorted array."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def same_keys(keys: np.ndarray) -> list[np.ndarray]:
    """For each distinct key, the places that have it."""
    order = np.argsort(keys, kind="stable")
    bounds = [0, *(np.flatnonzero(np.diff(keys[order])) + 1).tolist(), len(keys)]
    return [order[start:end] for start, end in pairwise(bounds)]
