"""`setup`: fetches, loads and trains the default English graph. What is done already is not done again."""

from graphwsd.downloads.corpora import corpus_path
from graphwsd.downloads.encoder import encoder_path
from graphwsd.downloads.parser import english_parser_path
from graphwsd.encoder.definitions import definition_text
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import DEFAULT_SOURCES, WORDNET, all_sources
from graphwsd.home import model_folder
from graphwsd.loaders.semcor import load_semcor
from graphwsd.loaders.wordnet import load_wordnet
from graphwsd.loaders.wordnet_files import read_wordnet
from graphwsd.model.building.encoding import gloss_vectors
from graphwsd.model.building.train import train
from graphwsd.model.folder import Workshop
from graphwsd.workers import Workers, cores, in_background


def setup(graph: Graph) -> None:
    load_defaults(graph)
    train(graph, Workers(None))


def load_defaults(graph: Graph) -> None:
    graph.initialise()
    english_parser_path()
    encoder_path()
    with graph.writing():
        if missing := set(DEFAULT_SOURCES) - all_sources(graph).keys():
            _load(graph, missing)


def _load(graph: Graph, missing: set[str]) -> None:
    semcor, rows = corpus_path("semcor"), read_wordnet(corpus_path(WORDNET))
    # Encoding the definitions takes as long as loading and needs no graph, so the two run side by side.
    glosses = [definition_text(synset.words, synset.definition) for synset in sorted(rows.synsets)]
    encoded = in_background(lambda: gloss_vectors(Workshop(model_folder()), glosses, Workers(None)))
    parsers = Workers(max(1, cores() // 2))
    if WORDNET in missing:
        load_wordnet(graph, rows, parsers)
    if missing - {WORDNET}:
        load_semcor(graph, semcor, parsers)
    encoded()
