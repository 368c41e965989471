"""`setup`: fetches, loads and trains the default English graph, or another language. Nothing is done twice."""

from graphwsd.downloads.corpora import corpus_path
from graphwsd.downloads.models import english_parser_path
from graphwsd.downloads.omw import Language
from graphwsd.downloads.pipelines import PIPELINES, is_non_commercial, pipeline_path
from graphwsd.encoder.info import MINILM
from graphwsd.errors import InputError
from graphwsd.graph.client import Graph
from graphwsd.graph.first_setup import mark_first_setup, needs_first_setup
from graphwsd.graph.sources import SEMCOR, WORDNET, Source, all_sources
from graphwsd.home import model_folder
from graphwsd.lexicon.lexicon import gloss_of
from graphwsd.loaders.modern_english import load_modern
from graphwsd.loaders.semcor import load_semcor
from graphwsd.loaders.wordnet import load_wordnet
from graphwsd.loaders.wordnet_files import read_wordnet
from graphwsd.loaders.wordnet_packages import read_wordnets
from graphwsd.model.building.plan import SHARED_STEPS
from graphwsd.model.building.train import train
from graphwsd.model.folder import ModelFolder
from graphwsd.model.steps import Build
from graphwsd.progress import log
from graphwsd.workers import Workers, cores, in_background


def setup(graph: Graph, explicit: bool = False) -> None:
    load_defaults(graph, explicit)
    train(graph, Workers(None))


def setup_language(graph: Graph, language: Language) -> None:
    """Its lexicon is named by its code. An English graph that is set up already stays as it is."""
    graph.initialise()
    source, old = Source(language.code, "wordnet", language.code, language.code), all_sources(graph).get(language.code)
    if old and (old.kind, old.lexicon, old.base_language) != (source.kind, source.lexicon, source.language):
        raise InputError(
            f"Setup would name the {language.name} wordnet {old.name!r}, but a load of yours has that name "
            f"({old.kind}, {old.summary()}). Unload it, or use `graphwsd load wordnet FILE --name NAME`."
        )
    file = None if old else language.download()
    _fetch_pipeline(language)  # before the load, which parses examples
    with graph.writing():
        if needs_first_setup(graph):
            load_defaults(graph, explicit=False)
        if file:
            [rows] = read_wordnets(file)
            load_wordnet(graph, rows, Workers(None), language.code)
        else:
            log.info("A wordnet is loaded as %s already, and stays.", language.code)
    train(graph, Workers(None))


def _fetch_pipeline(language: Language) -> None:
    """Says on what terms the wordnet and the pipeline come."""
    log.info("The %s wordnet is from %s. Its licence is %s.", language.name, language.wordnet, language.licence)
    if not (pipeline := PIPELINES.get(language.code)):
        log.info("There is no spaCy pipeline to fetch for %s, so its text is tagged without a parse.", language.name)
        return
    if is_non_commercial(pipeline.licence):
        log.warning(
            "The parser is spaCy's %s. Its licence is %s: non-commercial use only.", pipeline.name, pipeline.licence
        )
    else:
        log.info("The parser is spaCy's %s. Its licence is %s.", pipeline.name, pipeline.licence)
    pipeline_path(language.code)


def load_defaults(graph: Graph, explicit: bool = True) -> None:
    """`modern` changes tags, so a graph that is in use gets it only from a setup that the user asked for."""
    graph.initialise()
    english_parser_path()
    MINILM.download()
    with graph.writing():
        first = needs_first_setup(graph)
        mark_first_setup(graph, first)
        if missing := {WORDNET, SEMCOR} - all_sources(graph).keys():
            _load(graph, missing)
        if first or explicit:
            load_modern(graph, Workers(None))
        mark_first_setup(graph, False)


def _load(graph: Graph, missing: set[str]) -> None:
    semcor, rows = corpus_path("semcor"), read_wordnet(corpus_path(WORDNET))
    # Encoding the definitions takes as long as loading and needs no graph, so the two run side by side.
    glosses = [gloss_of(synset.words, synset.definition) for synset in sorted(rows.synsets)]
    build = Build(
        ModelFolder(model_folder()), SHARED_STEPS, {"workers": Workers(None)}, encoder_info=MINILM, glosses=[glosses]
    )
    encoded = in_background(lambda: build["gloss_vectors"])
    parsers = Workers(max(1, cores() // 2))
    if WORDNET in missing:
        load_wordnet(graph, rows, parsers)
    if SEMCOR in missing:
        load_semcor(graph, semcor, parsers)
    encoded()
