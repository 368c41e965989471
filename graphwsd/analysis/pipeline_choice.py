"""Which spaCy pipeline parses a language. This is found without importing spaCy."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from graphwsd.downloads.models import english_parser_path
from graphwsd.downloads.omw import usual_code
from graphwsd.downloads.pipelines import PIPELINES, fetched_pipeline, missing_packages
from graphwsd.errors import SetupError

ENGLISH_FOLDER = "parser"  # in an exported model
FOLDER = "pipelines"  # in an exported model: a folder for each other language that has a pipeline, and LISTING
LISTING = "names.json"  # the pipeline's name for each of those languages, or "" for one that has none


class Description(NamedTuple):
    name: str  # with the version
    licence: str


def is_export(model: Path) -> bool:
    return (model / ENGLISH_FOLDER).is_dir()


def find_pipeline(language: str, model: Path | None = None) -> Path | None:
    """The one that an exported `model` carries, else the fetched one, else one that the user installed."""
    if language == "en":
        return model / ENGLISH_FOLDER if model and is_export(model) else english_parser_path(fetch=False)
    if model and (name := _exported(model).get(language)) is not None:
        return model / FOLDER / language if name else None
    code = usual_code(language)
    return None if missing_packages(code) else fetched_pipeline(code) or _installed(code)


def pipeline_name(language: str, model: Path | None = None) -> str:
    """What tells a worker which pipeline to use. It is empty for none, and for English, which has only one."""
    if language != "en" and model and (name := _exported(model).get(language)) is not None:
        return name
    path = None if language == "en" else find_pipeline(language)
    return describe(path).name if path else ""


def describe(path: Path) -> Description:
    try:
        meta = json.loads((path / "meta.json").read_bytes())
        return Description(f"{meta['lang']}_{meta['name']}-{meta['version']}", meta.get("license") or "not stated")
    except (OSError, ValueError, KeyError) as error:
        raise SetupError(f"The parser {path} is damaged. Install it again, or export the model again.") from error


def how_to_get(language: str, model: Path | None = None) -> str:
    """The remedy for a language that is read without a parser."""
    code = usual_code(language)
    if model and language in _exported(model):
        return "The model was exported without one."
    if missing := missing_packages(code):
        return f"For one, run `pip install {' '.join(missing)}` and `graphwsd setup --language {code}`."
    if code in PIPELINES:
        return f"`graphwsd setup --language {code}` fetches one ({PIPELINES[code].licence})."
    return "Install a pipeline if spacy.io/models has one, or parse the text yourself and bring CoNLL-U."


def _exported(model: Path) -> dict[str, str]:
    """Empty for a model that is no export, or that was exported when only English had its parser carried."""
    listing = model / FOLDER / LISTING
    try:
        return json.loads(listing.read_bytes()) if listing.parent.exists() else {}
    except (OSError, ValueError) as error:
        raise SetupError(f"{listing} is missing or damaged. Export the model again.") from error


def _installed(code: str) -> Path | None:
    from importlib.metadata import entry_points

    packages = [point.name for point in entry_points(group="spacy_models") if point.name.startswith(f"{code}_")]
    for package in sorted(packages, key=lambda name: (not name.endswith("_sm"), name)):
        if (found := find_spec(package)) and found.origin:
            for config in sorted(Path(found.origin).parent.glob(f"{package}-*/config.cfg")):
                return config.parent
    return None
