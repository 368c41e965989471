"""Fits the shipped rankers on the SemCor documents that the encoder never saw."""

from itertools import groupby

from graphwsd.database.sources import DEFAULT_SOURCES
from graphwsd.database.texts import stored_sentences
from graphwsd.fitting.lessons import is_held_out
from graphwsd.methods.ranker import Questions, fit, untrained
from graphwsd.model.arrays import Arrays
from graphwsd.training.compiler import Compiler
from graphwsd.training.folds import Blocks

WIDTH = 48
EPOCHS = 8
PULL = 1e-3


def held_out_blocks(compiler: Compiler) -> Blocks:
    semcor = DEFAULT_SOURCES[1]
    sentences = (stored for stored in stored_sentences(compiler.graph, semcor) if is_held_out(stored.document))
    by_block = groupby(sentences, lambda stored: stored.block)
    return {(semcor, block): [stored.sentence() for stored in own] for block, own in by_block}


def fit_ranker(questions: Questions) -> Arrays:
    return fit(untrained(questions.features, WIDTH), questions, EPOCHS, PULL)
