"""What the encoder and the rankers learned. It ships in the package."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from graphwsd.downloads.cache import sha256

FOLDER = Path(__file__).parent.parent / "weights"


def save_weights(path: Path, weights: Mapping[str, np.ndarray], levels: Mapping[str, int]) -> None:
    """`levels` says into how many steps, each side of zero, a matrix's columns are rounded."""
    stored = dict(weights)
    for name, steps in levels.items():
        scale = np.maximum(np.abs(weights[name]).max(axis=0), 1e-12) / steps
        stored |= {name: np.round(weights[name] / scale).astype(np.int8), f"{name}.scale": scale}
    np.savez_compressed(path, allow_pickle=False, **stored)


@dataclass(frozen=True)
class Shipped:
    """A file of weights. Its digest makes all that is built from it stale when it is refitted."""

    name: str
    digest: str

    @classmethod
    def named(cls, name: str) -> "Shipped":
        return cls(name, sha256(FOLDER / f"{name}.npz"))

    def read(self) -> dict[str, np.ndarray]:
        with np.load(FOLDER / f"{self.name}.npz") as file:
            stored = dict(file)
        scales = {key.removesuffix(".scale"): stored.pop(key) for key in list(stored) if key.endswith(".scale")}
        return stored | {key: stored[key] * scale for key, scale in scales.items()}
