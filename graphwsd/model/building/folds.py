"""Features for fitting a ranker. A held-out block's come from the other blocks' examples alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.block import batches
from graphwsd.analysis.readings import Target
from graphwsd.analysis.seeds import seeds_of
from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.building.plan import Compiler
from graphwsd.model.opened import Toolkit
from graphwsd.tagging.ranker import Questions

Blocks = dict[tuple[str, int], list[Sentence]]  # by source and block


def without(compiler: Compiler, held_out: Blocks) -> Toolkit:
    seeds = Counter(
        (source, seed)
        for (source, _), block in held_out.items()
        for syntax in map(Syntax, block)
        for mark in syntax.sentence.marks
        for seed in seeds_of(syntax, mark)
    )
    return Toolkit(compiler.lexicon, compiler.pieces_without(held_out, seeds))


def gold_batches(lexicon: Lexicon, blocks: Iterable[Sequence[Sentence]]) -> Iterator[tuple[Batch, np.ndarray]]:
    """The ambiguous examples, and which of their candidates are right."""
    for group in batches(blocks, lambda block: sum(len(sentence.words) for sentence in block)):
        parses = [[Syntax(sentence) for sentence in block] for block in group]
        targets, right = [], []
        for place, syntax in enumerate(syntax for block in parses for syntax in block):
            for (tokens, form, pos), marks in groupby(syntax.sentence.marks, lambda mark: mark[:3]):
                lemma, keys = (
                    lexicon.lemma_ids[f"{form} {pos}"],
                    {key for mark in marks for key in mark.senses},
                )
                if len(senses := lexicon.senses_of(lemma)) > 1:
                    targets.append(
                        Target(syntax, tokens, syntax.head_of(tokens, pos), form, pos, lemma, sentence=place)
                    )
                    right += [lexicon.keys[sense] in keys for sense in senses]
        if targets:
            yield Batch(lexicon, parses, targets), np.array(right)


def questions(toolkit: Toolkit, method: str, blocks: Iterable[Sequence[Sentence]]) -> list[Questions]:
    cues = toolkit.cues(method)
    return [
        Questions(np.hstack([cue.features(batch) for cue in cues], dtype=np.float32), right, batch.sizes)
        for batch, right in gold_batches(toolkit.lexicon, blocks)
    ]


def joined(parts: Sequence[Questions]) -> Questions:
    return Questions(*map(np.concatenate, zip(*parts, strict=True)))
