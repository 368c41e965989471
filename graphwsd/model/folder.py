"""The compiled model on disk: read-only pieces, and a manifest that is switched in atomically.

A piece is a safetensors file named for its role and a hash of all that went into it. So training builds only
the pieces whose inputs changed, and a reader of the last manifest is never disturbed.
"""

import filecmp
import hashlib
import mmap
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from graphwsd.arrays import Arrays
from graphwsd.errors import InputError, SetupError

FORMAT = 1
MANIFEST = "model.json"
_TYPES = {"I8": "i1", "U8": "u1", "I32": "<i4", "U32": "<u4", "I64": "<i8", "F32": "<f4", "F64": "<f8", "BOOL": "?"}

Manifest = dict[str, Any]


def stamp(*inputs: object) -> str:
    return hashlib.sha256(orjson.dumps([FORMAT, inputs])).hexdigest()[:20]


def map_piece(path: Path) -> dict[str, np.ndarray]:
    """A piece's arrays, mapped and not read. safetensors' own loader would copy them."""
    try:
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        start = 8 + int.from_bytes(data[:8], "little")
        return {
            name: np.ndarray(entry["shape"], _TYPES[entry["dtype"]], data, start + entry["data_offsets"][0])
            for name, entry in orjson.loads(data[8:start]).items()
        }
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise SetupError(
            f"The model's file {path} is missing or damaged. Run `graphwsd train`, and export again if need be."
        ) from error


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise SetupError(f"There is no model in {folder}. Run `graphwsd setup`, or give an exported model.")
    try:
        manifest = orjson.loads(path.read_bytes())
        version = manifest["format"]
        if version == FORMAT and manifest["fingerprint"] != stamp(manifest["lexicons"]):
            raise ValueError
    except (ValueError, TypeError, KeyError):
        raise SetupError(f"{path} is damaged. Run `graphwsd train`, and export again if need be.") from None
    if version != FORMAT:
        raise SetupError(
            f"The model in {folder} has format {version}, which is newer than this graphwsd's {FORMAT}. "
            "Upgrade graphwsd, or run `graphwsd train` to compile it anew from the graph."
        )
    return manifest


def tagging_pieces(manifest: Manifest) -> Iterator[str]:
    for lexicon in manifest["lexicons"].values():
        for pieces in (lexicon["pieces"], *lexicon["domains"].values()):
            yield from pieces.values()


def _write(path: Path, write: Callable[[Path], object]) -> None:
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        write(draft)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise SetupError(
            f"Cannot write to {path.parent}: {error.strerror or error}. Mend that, and run the command again."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _write_manifest(folder: Path, manifest: Manifest) -> None:
    _write(folder / MANIFEST, lambda draft: draft.write_bytes(orjson.dumps(manifest, option=orjson.OPT_INDENT_2)))


def _copy(source: str | Path, target: str | Path) -> None:
    """A target that is the same already stays, since Windows cannot replace a file that a tagger has mapped."""
    if not (Path(target).is_file() and filecmp.cmp(source, target, shallow=False)):
        _write(Path(target), lambda draft: shutil.copyfile(source, draft))


def _drop(path: Path) -> None:
    """Windows cannot delete a file that a tagger has mapped. A later run will."""
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()


class Piece(dict[str, np.ndarray]):
    def __init__(self, path: Path) -> None:
        super().__init__(map_piece(path))
        self.name = path.name


class Workshop:
    """Builds the pieces of the next model, beside those of the current one."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self._used: set[str] = set()

    def _path(self, role: str, inputs: object) -> Path:
        path = self.folder / f"{role}-{stamp(inputs)}.safetensors"
        self._used.add(path.name)
        return path

    def find(self, role: str, inputs: object) -> Piece | None:
        """The piece for these inputs, unless there is none or it is damaged."""
        try:
            return Piece(self._path(role, inputs))
        except SetupError:
            return None

    def piece(self, role: str, inputs: object, build: Callable[[], Arrays]) -> Piece:
        """The same, from `build` if need be."""
        from safetensors.numpy import save

        if (found := self.find(role, inputs)) is not None:
            return found
        data = save({name: np.ascontiguousarray(array) for name, array in build().items()})
        _write(path := self._path(role, inputs), lambda draft: draft.write_bytes(data))
        return Piece(path)

    def publish(self, lexicons: dict[str, Any], revision: int) -> Manifest:
        """Switch the model in. The last model's pieces stay, for workers that are still to open them."""
        try:
            last = read_manifest(self.folder)
        except SetupError:
            last = {"lexicons": {}}
        manifest = {"format": FORMAT, "revision": revision, "fingerprint": stamp(lexicons), "lexicons": lexicons}
        _write_manifest(self.folder, manifest)
        kept = {MANIFEST, *self._used, *tagging_pieces(last)}
        for path in self.folder.iterdir():
            if path.name not in kept and path.suffix in (".safetensors", ".part"):
                _drop(path)
        return manifest


def export_model(folder: Path, target: Path, parser: Path) -> Manifest:
    """Copy all that tagging needs into a new folder, an empty one, or an earlier export."""
    manifest = read_manifest(folder)
    if target.resolve() == folder.resolve() or (
        target.exists() and not (target.is_dir() and all(map(_is_exported, target.iterdir())))
    ):
        raise InputError(f"{target} holds other files. Name a new or empty folder, or an earlier export.")
    target.mkdir(parents=True, exist_ok=True)
    names = set(tagging_pieces(manifest))
    for name in sorted(names):
        map_piece(folder / name)
        _copy(folder / name, target / name)
    shutil.copytree(parser, target / "parser", copy_function=_copy, dirs_exist_ok=True)
    _write_manifest(target, manifest)
    for path in target.iterdir():
        if _piece_like(path) and path.name not in names:
            _drop(path)
    return manifest


def _piece_like(path: Path) -> bool:
    return path.match(f"*-{'[0-9a-f]' * 20}.safetensors") or path.match("*.[0-9]*.part")


def _is_exported(path: Path) -> bool:
    ours = any(map(_piece_like, path.parent.iterdir()))
    return ours and (_piece_like(path) or path.name in (MANIFEST, "parser"))
