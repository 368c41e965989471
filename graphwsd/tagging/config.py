"""All that a worker needs to open the same engine, small enough to send with every task."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from graphwsd.analysis.parser import Parser, shared_parser
from graphwsd.analysis.pipeline_choice import pipeline_name
from graphwsd.downloads.omw import usual_code
from graphwsd.errors import InputError, SetupError
from graphwsd.graph.sources import MODERN, WORDNET
from graphwsd.home import model_folder
from graphwsd.lexicon.info import base_language, language_tag
from graphwsd.model.manifest import ModelInfo, read_manifest
from graphwsd.options import Options
from graphwsd.tagging.categories import BUILT_IN, CategoryNouns, read_categories

_NEEDS = {
    "combined": "a language that an encoder covers, and in English senses with definitions",
    "density": "nouns with hypernyms",
}


@dataclass(frozen=True)
class EngineConfig:
    folder: Path | None  # None: the model folder of whichever machine runs it
    fingerprint: str
    model: ModelInfo  # with no domain but the one that the options name
    method: str
    categories: str | CategoryNouns
    options: Options
    pipeline: str  # the name of the one that parses a language other than English, or "" for none

    @property
    def local_folder(self) -> Path:
        """Where the model is on this machine, which may be a worker."""
        return self.folder if self.folder and self.folder.is_dir() else model_folder()

    @property
    def parser(self) -> Parser:
        return shared_parser(base_language(self.model.lexicon.language), self.local_folder, self.pipeline)

    @classmethod
    def of_model(
        cls, folder: Path | None, model: ModelInfo, options: Options, fingerprint: str = "", encoding: str = "utf-8"
    ) -> "EngineConfig":
        name, method, domain = model.lexicon.name, options.method or model.methods[0], options.domain
        if method not in model.methods:
            raise InputError(
                f"{name} cannot be tagged by {method}, which needs {_NEEDS[method]}. Use {model.methods[0]}."
            )
        if domain is not None and domain not in model.domains:
            raise InputError(
                f"The model has no domain {domain!r} for {name} (it has: {', '.join(model.domains) or 'none'}). "
                "Run `graphwsd load corpus` with that name, then `graphwsd train`."
            )
        extensions = [inventory for inventory in model.inventories if inventory != name]
        if options.without not in (None, MODERN, *extensions):  # a model that lacks `modern` is without it already
            raise InputError(
                f"{name} has no extension {options.without!r} to leave out (it has: {', '.join(extensions) or 'none'})."
            )
        scheme = str("supersense" if options.categories is None else options.categories)
        categories = scheme if scheme in BUILT_IN else read_categories(scheme, encoding)
        model = replace(model, domains={domain: model.domains[domain]} if domain else {})
        pipeline = pipeline_name(base_language(model.lexicon.language), folder or model_folder())
        return cls(folder, fingerprint, model, method, categories, options, pipeline)


def find_config(exported: str | Path | None, options: Options, encoding: str = "utf-8") -> EngineConfig:
    """For an exported model, or else for the current one."""
    folder = None if exported is None else Path(exported).expanduser().absolute()
    manifest = read_manifest(folder or model_folder())
    name = options.lexicon or _lexicon_for(options.language or "en", manifest.lexicons)
    model = next((one for one in manifest.lexicons.values() if name in one.inventories), None)
    if model is None:
        if options.lexicon in (None, WORDNET):
            remedy = "Run `graphwsd setup`." if name == WORDNET else f"Run `graphwsd setup --language {name}`."
        else:
            stale = folder is None and manifest.revision is None
            remedy = "Run `graphwsd train`." if stale else "Load it, then run `graphwsd train`."
        raise SetupError(
            f"The model has no lexicon {name!r} (it has: {', '.join(manifest.lexicons) or 'none'}). {remedy}"
        )
    if options.language and _code(options.language) != _code(model.lexicon.language):
        raise InputError(f"The language of {name} is {model.lexicon.language}, and not {options.language}.")
    config = EngineConfig.of_model(folder, model, options, manifest.fingerprint, encoding)
    if folder is None:
        manifest.warn_if_stale()
    return config


def _lexicon_for(language: str, models: Mapping[str, ModelInfo]) -> str:
    """The one that `setup` loads for a language, or else the language's only one."""
    code = _code(language)
    usual = WORDNET if code == "en" else code
    own = [name for name, model in models.items() if _code(model.lexicon.language) == code]
    if usual in own or usual == WORDNET or not own:
        return usual
    if len(own) > 1:
        raise InputError(f"Several lexicons are in that language: {', '.join(own)}. Name one with --lexicon.")
    return own[0]


def _code(language: str) -> str:
    return usual_code(base_language(language_tag(language)))
