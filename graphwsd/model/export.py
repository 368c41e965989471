"""Copies a model with its parsers, for use where there is no graph."""

import filecmp
import json
import re
import shutil
from pathlib import Path

from graphwsd.analysis.pipeline_choice import ENGLISH_FOLDER, FOLDER, LISTING, describe, find_pipeline
from graphwsd.downloads.models import english_parser_path
from graphwsd.downloads.pipelines import is_non_commercial
from graphwsd.errors import InputError
from graphwsd.lexicon.info import base_language
from graphwsd.model.folder import ModelFile, ModelFolder
from graphwsd.model.manifest import MANIFEST, Manifest, read_manifest, write_manifest, writing
from graphwsd.progress import log

_OURS = re.compile(r".*-[0-9a-f]{20}\.safetensors|\..*\.[0-9a-f]{12}\.part")


def export_model(folder: Path, target: Path) -> Manifest:
    """Copy a model and its parsers into a new folder, an empty one, or an earlier export."""
    manifest = read_manifest(folder)
    manifest.warn_if_stale()
    if target.resolve() == folder.resolve() or (target.exists() and not _is_empty_or_exported(target)):
        raise InputError(f"{target} holds other files. Name a new or empty folder, or an earlier export.")
    target.mkdir(parents=True, exist_ok=True)
    for name in sorted(manifest.file_names()):
        _copy(ModelFile(folder / name).path, target / name)  # opening it shows that it is whole
    shutil.copytree(english_parser_path(), target / ENGLISH_FOLDER, copy_function=_copy, dirs_exist_ok=True)
    languages = {base_language(model.lexicon.language) for model in manifest.lexicons.values()}
    _export_pipelines(sorted(languages - {"en"}), folder, target / FOLDER)
    write_manifest(target, manifest.stored)
    ModelFolder(target).delete_unwanted(besides=manifest.file_names())
    return manifest


def _export_pipelines(languages: list[str], model: Path, target: Path) -> None:
    """Those that tagging uses now. That a language has none is listed too, so that the export never uses another."""
    shutil.rmtree(target, ignore_errors=True)
    names = dict.fromkeys(languages, "")
    for language in languages:
        if path := find_pipeline(language, model):
            names[language], licence = describe(path)
            shutil.copytree(path, target / language, copy_function=_copy, dirs_exist_ok=True)
            if is_non_commercial(licence):
                log.warning("The export holds %s, which is for non-commercial use only (%s).", names[language], licence)
            else:
                log.info("The export holds %s (%s).", names[language], licence)
        else:
            log.info("There is no parser for %r here, so the export tags it without one.", language)
    if names:
        target.mkdir(exist_ok=True)
        with writing(target / LISTING) as stream:
            stream.write(json.dumps(names).encode())


def _is_empty_or_exported(target: Path) -> bool:
    if not target.is_dir():
        return False
    names = {path.name for path in target.iterdir()}
    ours = set(filter(_OURS.fullmatch, names))
    return names <= (ours | {MANIFEST, ENGLISH_FOLDER, FOLDER} if ours else set())


def _copy(source: str | Path, target: str | Path) -> None:
    """A target that is the same already stays, since Windows cannot replace a file that a tagger has mapped."""
    if not (Path(target).is_file() and filecmp.cmp(source, target, shallow=False)):
        with Path(source).open("rb") as content, writing(Path(target)) as stream:
            shutil.copyfileobj(content, stream)
