"""`setup`: fetches, loads and trains the default English graph. What is done already is not done again."""

from graphwsd.downloads.corpora import corpus_path
from graphwsd.downloads.models import english_parser_path
from graphwsd.encoder.info import MINILM
from graphwsd.graph.client import Graph
from graphwsd.graph.first_setup import mark_first_setup, needs_first_setup
from graphwsd.graph.sources import SEMCOR, WORDNET, all_sources
from graphwsd.home import model_folder
from graphwsd.lexicon.lexicon import gloss_of
from graphwsd.loaders.modern_english import load_modern
from graphwsd.loaders.semcor import load_semcor
from graphwsd.loaders.wordnet import load_wordnet
from graphwsd.loaders.wordnet_files import read_wordnet
from graphwsd.model.building.plan import SHARED_STEPS
from graphwsd.model.building.train import train
from graphwsd.model.folder import ModelFolder
from graphwsd.model.steps import Build
from graphwsd.workers import Workers, cores, in_background


def setup(graph: Graph, explicit: bool = False) -> None:
    load_defaults(graph, explicit)
    train(graph, Workers(None))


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
