"""Where graphwsd keeps its state."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def home() -> Path:
    """The folder of the private graph and the compiled model."""
    return Path(os.environ.get("GRAPHWSD_HOME") or user_data_path("graphwsd")).expanduser().absolute()


def downloads() -> Path:
    """The folder of fetched parts, which any number of homes share."""
    return Path(os.environ.get("GRAPHWSD_CACHE") or user_cache_path("graphwsd")).expanduser().absolute()


def model_folder() -> Path:
    return home() / "model"


def stale_marker() -> Path:
    """A file that exists while the graph holds changes that the model lacks. Tagging asks no server."""
    return home() / "untrained-changes"


def mark_stale() -> None:
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    stale_marker().touch()
