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
