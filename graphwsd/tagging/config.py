"""All that a worker needs to build the same tagger, small enough to send with every task."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphwsd.errors import InputError, SetupError
from graphwsd.home import model_folder, stale_marker
from graphwsd.model.folder import read_manifest
from graphwsd.options import Options
from graphwsd.progress import log
from graphwsd.tagging.categories import BUILT_IN, Examples, read_categories

Files = tuple[tuple[str, str], ...]  # each piece's role and file


@dataclass(frozen=True)
class Recipe:
    folder: Path | None  # None: the model folder of whichever machine runs it
    fingerprint: str
    lexicon: str
    language: str
    method: str
    pieces: Files
    adapted: Files
    categories: str | Examples | None
    options: Options

    @classmethod
    def of_entry(
        cls,
        folder: Path | None,
        entry: dict[str, Any],
        options: Options,
        fingerprint: str = "",
        encoding: str = "utf-8",
    ) -> "Recipe":
        """From one lexicon's entry in a manifest."""
        name, method, domain = entry["name"], options.method or entry["methods"][0], options.domain
        if method not in entry["methods"]:
            raise InputError(
                f"{name} cannot be tagged by {method}, which needs {_NEEDS[method]}. Use {entry['methods'][0]}."
            )
        if domain is not None and domain not in entry["domains"]:
            raise InputError(
                f"The model has no domain {domain!r} for {name} (it has: {', '.join(entry['domains']) or 'none'}). "
                "Run `graphwsd load corpus` with that name, then `graphwsd train`."
            )
        scheme = options.categories
        categories = scheme if scheme is None or scheme in BUILT_IN else read_categories(scheme, encoding)
        pieces, adapted = tuple(entry["pieces"].items()), tuple(entry["domains"].get(domain, {}).items())
        return cls(folder, fingerprint, name, entry["language"], method, pieces, adapted, categories, options)


_NEEDS = {"combined": "English senses with definitions", "density": "nouns with hypernyms"}


def find_recipe(model: str | Path | None, options: Options, encoding: str = "utf-8") -> Recipe:
    """The recipe for the current model, or for an exported one."""
    folder = None if model is None else Path(model).expanduser().absolute()
    manifest = read_manifest(folder or model_folder())
    stale = folder is None and stale_marker().exists()
    entry = next((e for e in manifest["lexicons"].values() if options.lexicon in e["inventories"]), None)
    if entry is None:
        remedy = "Run `graphwsd train`." if stale else "Load it, then run `graphwsd train`."
        raise SetupError(
            f"The model has no lexicon {options.lexicon!r} (it has: {', '.join(manifest['lexicons']) or 'none'}). "
            + ("Run `graphwsd setup`." if options.lexicon == "wordnet" else remedy)
        )
    recipe = Recipe.of_entry(folder, entry, options, manifest["fingerprint"], encoding)
    if folder is None:
        warn_if_stale()
    return recipe


def warn_if_stale() -> None:
    if stale_marker().exists():
        log.warning("The graph has changed since this model was compiled. Run `graphwsd train` to use the changes.")
