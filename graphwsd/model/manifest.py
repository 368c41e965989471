"""model.json: what a model is made of, and from which revision of the graph. Replacing it switches the model."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from graphwsd.encoder.info import EncoderInfo
from graphwsd.errors import SetupError
from graphwsd.files import replacing
from graphwsd.lexicon.info import LexiconInfo
from graphwsd.model.migration import migrated
from graphwsd.progress import log

FORMAT = 2
MANIFEST = "model.json"
EXAMPLES = "examples of "  # and a source's name, among a lexicon's files


def stamp(*inputs: object) -> str:
    """A digest of what something is made from. Whatever has another stamp than it would get now is stale."""
    return hashlib.sha256(orjson.dumps(inputs, tuple)).hexdigest()[:20]


@dataclass(frozen=True)
class ModelInfo:
    """The model of one lexicon."""

    lexicon: LexiconInfo
    encoder: EncoderInfo | None
    inventories: list[str]  # the loads that its senses come from
    methods: list[str]  # the best first
    cues: dict[str, int]  # the revision of each
    rankers: dict[str, dict[str, list[str]]]  # each one's cues and their columns, in the order of its weights
    files: dict[str, str]  # by the name of the step that made each
    domains: dict[str, dict[str, str]]  # the files that each corpus adds

    def __hash__(self) -> int:
        return hash(tuple(self.files.values()))


@dataclass(frozen=True)
class Manifest:
    fingerprint: str
    revision: int | None  # of the graph. None once a load has made the model stale, which tagging cannot ask Neo4j
    lexicons: dict[str, ModelInfo]
    stored: dict[str, Any]  # as the file has it, in any format

    def file_names(self) -> set[str]:
        groups = (files for model in self.lexicons.values() for files in (model.files, *model.domains.values()))
        return {name for files in groups for name in files.values()}

    def warn_if_stale(self) -> None:
        if self.revision is None:
            log.warning("The graph has changed since this model was compiled. Run `graphwsd train` to use the changes.")


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise SetupError(f"There is no model in {folder}. Run `graphwsd setup`, or give an exported model.")
    try:
        stored = orjson.loads(path.read_bytes())
        if (version := stored["format"]) > FORMAT:
            raise SetupError(
                f"The model in {folder} has format {version}, which is newer than this graphwsd's {FORMAT}. "
                "Upgrade graphwsd, or run `graphwsd train` to compile it anew from the graph."
            )
        if stored["fingerprint"] != stamp(version, [stored["lexicons"]]):
            raise ValueError
        lexicons = {name: _model_info(**migrated(own, version)) for name, own in stored["lexicons"].items()}
        return Manifest(stored["fingerprint"], stored["revision"], lexicons, stored)
    except (ValueError, TypeError, KeyError):
        raise SetupError(f"{path} is damaged. Run `graphwsd train`, and export again if need be.") from None


def _model_info(lexicon: dict[str, Any], encoder: dict[str, Any] | None, **others: Any) -> ModelInfo:
    return ModelInfo(LexiconInfo(**lexicon), EncoderInfo(**encoder) if encoder else None, **others)


def write_manifest(folder: Path, stored: dict[str, Any]) -> None:
    with writing(folder / MANIFEST) as stream:
        stream.write(orjson.dumps(stored, option=orjson.OPT_INDENT_2))


def set_revision(folder: Path, revision: int | None) -> int | None:
    """Change the revision that the folder's model, if there is one, claims to match. Gives the one that it had."""
    try:
        manifest = read_manifest(folder)
    except SetupError:
        return None
    if manifest.revision != revision:
        write_manifest(folder, manifest.stored | {"revision": revision})
    return manifest.revision


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    try:
        with replacing(path) as stream:
            yield stream
    except OSError as error:
        raise SetupError(
            f"Cannot write to {path.parent}: {error.strerror or error}. Mend that, and run the command again."
        ) from error
