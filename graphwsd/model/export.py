"""`model export`: a copy of all that tagging needs."""

import filecmp
import re
import shutil
from pathlib import Path

from graphwsd.errors import InputError
from graphwsd.model.folder import ModelFile, ModelFolder
from graphwsd.model.manifest import MANIFEST, Manifest, read_manifest, write_manifest, writing

_OURS = re.compile(r".*-[0-9a-f]{20}\.safetensors|\..*\.[0-9a-f]{12}\.part")


def export_model(folder: Path, target: Path, parser: Path) -> Manifest:
    """Copy a model and its parser into a new folder, an empty one, or an earlier export."""
    manifest = read_manifest(folder)
    manifest.warn_if_stale()
    if target.resolve() == folder.resolve() or (target.exists() and not _is_empty_or_exported(target)):
        raise InputError(f"{target} holds other files. Name a new or empty folder, or an earlier export.")
    target.mkdir(parents=True, exist_ok=True)
    for name in sorted(manifest.file_names()):
        _copy(ModelFile(folder / name).path, target / name)  # opening it shows that it is whole
    shutil.copytree(parser, target / "parser", copy_function=_copy, dirs_exist_ok=True)
    write_manifest(target, manifest.stored)
    ModelFolder(target).delete_unwanted(besides=manifest.file_names())
    return manifest


def _is_empty_or_exported(target: Path) -> bool:
    if not target.is_dir():
        return False
    names = {path.name for path in target.iterdir()}
    ours = set(filter(_OURS.fullmatch, names))
    return names <= (ours | {MANIFEST, "parser"} if ours else set())


def _copy(source: str | Path, target: str | Path) -> None:
    """A target that is the same already stays, since Windows cannot replace a file that a tagger has mapped."""
    if not (Path(target).is_file() and filecmp.cmp(source, target, shallow=False)):
        with Path(source).open("rb") as content, writing(Path(target)) as stream:
            shutil.copyfileobj(content, stream)
