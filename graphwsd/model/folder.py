"""The model's files. Each holds read-only arrays, and is named for its kind and for the stamp of what it was made from.

So a file never changes: it is there, or it is built. Building beside the current model disturbs no reader of that.
"""

import mmap
import threading
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from graphwsd.arrays import Arrays
from graphwsd.errors import SetupError
from graphwsd.model.manifest import writing

_TYPES = {"I8": "i1", "U8": "u1", "I32": "<i4", "U32": "<u4", "I64": "<i8", "F32": "<f4", "F64": "<f8", "BOOL": "?"}


class ModelFile(dict[str, np.ndarray]):
    """A safetensors file's arrays, mapped and not read. That library's own loader would copy them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            start = 8 + int.from_bytes(data[:8], "little")
            for name, entry in orjson.loads(data[8:start]).items():
                self[name] = np.ndarray(entry["shape"], _TYPES[entry["dtype"]], data, start + entry["data_offsets"][0])
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise SetupError(
                f"The model's file {path} is missing or damaged. Run `graphwsd train`, and export again if need be."
            ) from error


class ModelFolder:
    """Threads may share one."""

    def __init__(self, path: Path) -> None:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = path
        self._wanted: dict[str, Any] = {}  # each file that was asked for, with its lock

    def find(self, kind: str, stamp: str) -> ModelFile | None:
        """The file with this stamp, unless there is none or it is damaged."""
        self._wanted.setdefault(name := _file_name(kind, stamp), threading.Lock())
        with suppress(SetupError):
            return ModelFile(self.path / name)
        return None

    def file(self, kind: str, stamp: str, build: Callable[[], Arrays]) -> ModelFile:
        """The same, from `build` if need be."""
        from safetensors.numpy import save

        with self._wanted.setdefault(name := _file_name(kind, stamp), threading.Lock()):
            if (found := self.find(kind, stamp)) is not None:
                return found
            data = save({key: np.ascontiguousarray(array) for key, array in build().items()})
            with writing(self.path / name) as stream:
                stream.write(data)
            return ModelFile(self.path / name)

    def delete_unwanted(self, besides: Container[str]) -> None:
        """Delete each file that was not asked for since this folder was opened."""
        for path in self.path.iterdir():
            if path.suffix in (".safetensors", ".part") and path.name not in self._wanted and path.name not in besides:
                with suppress(FileNotFoundError, PermissionError):  # Windows keeps a file that a tagger has mapped
                    path.unlink()


def _file_name(kind: str, stamp: str) -> str:
    return f"{kind}-{stamp}.safetensors"
