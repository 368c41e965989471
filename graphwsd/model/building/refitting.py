"""The rankers' weights: the shipped ones, which a lexicon with enough examples of its own refits."""

from functools import partial

from graphwsd.arrays import Arrays
from graphwsd.graph.sources import WORDNET
from graphwsd.model.building.folds import Blocks, joined, questions, without
from graphwsd.model.building.plan import Compiler
from graphwsd.model.folder import Piece
from graphwsd.model.weights import read_weights, weights_digest
from graphwsd.tagging.ranker import fit

FOLDS = 10
ENOUGH = 100  # ambiguous examples
PRIOR_EXAMPLES = 30.0  # how hard the shipped weights pull, as a number of examples
RANKED = ("combined", "maxent")


def ranker_pieces(compiler: Compiler, pieces: dict[str, Piece]) -> dict[str, Piece]:
    inputs = None if compiler.name == WORDNET else [piece.name for piece in pieces.values()]
    return {
        method: compiler.shop.piece(method, [weights_digest(method), inputs], partial(_weights, compiler, method))
        for method in RANKED
        if method in compiler.methods
    }


def _weights(compiler: Compiler, method: str) -> Arrays:
    shipped = read_weights(method)
    if compiler.name == WORDNET or sum(source.examples for source in compiler.examples) < ENOUGH:
        return shipped
    blocks: Blocks = {}
    for source in compiler.examples:
        for block, sentence, _ in compiler.judged(source):
            if sentence.marks:
                blocks.setdefault((source.name, block), []).append(sentence)
    parts = []
    for fold in range(min(FOLDS, len(blocks)) if len(blocks) > 1 else 0):
        held_out = dict(list(blocks.items())[fold::FOLDS])
        parts += questions(without(compiler, held_out), method, held_out.values())
    size = sum(len(part.sizes) for part in parts)
    if size < ENOUGH:
        return shipped
    return fit(shipped, joined(parts), epochs=max(3, min(30, 50_000 // size)), pull=PRIOR_EXAMPLES / size)
