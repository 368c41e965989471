"""What the encoder and the rankers learned. It ships in the package."""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent.parent / "weights"


def save_weights(path: Path, weights: Mapping[str, np.ndarray], levels: Mapping[str, int]) -> None:
    """`levels` says into how many steps, each side of zero, a matrix's columns are rounded."""
    stored = dict(weights)
    for name, steps in levels.items():
        scale = np.maximum(np.abs(weights[name]).max(axis=0), 1e-12) / steps
        stored |= {name: np.round(weights[name] / scale).astype(np.int8), f"{name}.scale": scale}
    np.savez_compressed(path, allow_pickle=False, **stored)


def read_weights(name: str) -> dict[str, np.ndarray]:
    with np.load(FOLDER / f"{name}.npz") as file:
        stored = dict(file)
    scales = {key.removesuffix(".scale"): stored.pop(key) for key in list(stored) if key.endswith(".scale")}
    return stored | {key: stored[key] * scale for key, scale in scales.items()}


@cache
def weights_digest(name: str) -> str:
    return hashlib.sha256((FOLDER / f"{name}.npz").read_bytes()).hexdigest()
