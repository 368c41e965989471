"""A model's rankers: the shipped ones, which a lexicon with enough examples of its own refits."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.block import batches
from graphwsd.analysis.readings import Target
from graphwsd.analysis.seeds import seeds_of
from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.arrays import Arrays
from graphwsd.cues import cues_for
from graphwsd.encoder.info import MINILM, EncoderInfo
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.building.multilingual_ranker import LOGITS, linear_ranker
from graphwsd.model.building.reading import judged_sentences
from graphwsd.model.opened import Cue, Model
from graphwsd.model.steps import Build, Step
from graphwsd.model.weights import Shipped
from graphwsd.tagging.ranker import TrainingSet, fit, with_columns

RANKERS = ("combined", "maxent")
FOLDS = 10
ENOUGH = 100  # ambiguous examples
PRIOR_EXAMPLES = 30.0  # how hard the shipped weights pull, as a number of examples

Blocks = dict[tuple[str, int], list[Sentence]]  # by source and block


def ranker_cues(method: str, encoder: EncoderInfo | None = MINILM) -> list[type[Cue]]:
    return [cue for cue in cues_for(encoder) if cue.columns and (method == "combined" or "encoder" not in cue.needs)]


def ranker_columns(method: str, encoder: EncoderInfo | None) -> dict[str, list[str]]:
    return {cue.name: list(cue.columns) for cue in ranker_cues(method, encoder)}


def column_names(method: str, encoder: EncoderInfo | None = MINILM) -> list[str]:
    return [f"{cue.name}.{column}" for cue in ranker_cues(method, encoder) for column in cue.columns]


def _is_linear(method: str, encoder: EncoderInfo | None) -> bool:
    return method == "combined" and bool(encoder and encoder.multilingual)


def ranker_step(method: str, encoder: EncoderInfo | None) -> Step:
    """It rests on all that its cues read, and on how every cue scores."""
    shipped, needs = Shipped.named(method), sorted({name for cue in ranker_cues(method, encoder) for name in cue.needs})
    revision: list[object] = [shipped, ranker_columns(method, encoder)]
    revision += [[(cue.name, cue.revision) for cue in cues_for(encoder)], *[LOGITS] * _is_linear(method, encoder)]
    return Step(method, method, lambda build, *_: _weights(build, shipped), ("build", "examples", *needs), revision)


def _weights(build: Build, shipped: Shipped) -> Arrays:
    columns, examples = column_names(shipped.name, build["encoder_info"]), build["examples"]
    weights = with_columns(shipped.read(), columns)
    if _is_linear(shipped.name, build["encoder_info"]):
        weights = linear_ranker(weights, columns)
    if build["lexicon_info"].covers_language or len(examples.holds) < ENOUGH:
        return weights
    blocks: Blocks = {}
    for source in examples.sources:
        for block, sentence, _ in judged_sentences(build["graph"], examples, source):
            if sentence.marks:
                blocks.setdefault((source.name, block), []).append(sentence)
    folds = (
        dict(list(blocks.items())[fold::FOLDS]) for fold in range(min(FOLDS, len(blocks)) if len(blocks) > 1 else 0)
    )
    parts = [part for fold in folds for part in held_out_features(build, shipped.name, fold)]
    if (size := sum(len(part.sizes) for part in parts)) < ENOUGH:
        return weights
    return fit(weights, TrainingSet.joined(parts), epochs=max(3, min(30, 50_000 // size)), pull=PRIOR_EXAMPLES / size)


def held_out_features(build: Build, method: str, blocks: Blocks) -> list[TrainingSet]:
    """The features of some blocks' ambiguous examples."""
    model, kinds = held_out_model(build, method, blocks), ranker_cues(method, build["encoder_info"])
    return [
        TrainingSet(np.hstack([model.cue(cue).features(batch) for cue in kinds], dtype=np.float32), right, batch.sizes)
        for batch, right in gold_batches(model.lexicon, blocks.values(), fewest=2)
    ]


def held_out_model(build: Build, method: str, blocks: Blocks) -> Model:
    """A model with a ranker's cues, built as if some blocks of examples had not been loaded."""
    seeds = [
        (source, seed)
        for (source, _), block in blocks.items()
        for syntax in map(Syntax, block)
        for mark in syntax.sentence.marks
        for seed in seeds_of(syntax, mark)
    ]
    without = build.changed(saves=False, held_out=list(blocks), held_out_seeds=seeds)
    kinds = ranker_cues(method, build["encoder_info"])
    return Model(build["lexicon"], build["encoder_info"], {name: without[name] for cue in kinds for name in cue.needs})


def gold_batches(
    lexicon: Lexicon, blocks: Iterable[Sequence[Sentence]], fewest: int
) -> Iterator[tuple[Batch, np.ndarray]]:
    """The examples whose words have at least so many senses, and which of their candidates are right."""
    for group in batches(blocks, lambda block: sum(len(sentence.words) for sentence in block)):
        parses = [[Syntax(sentence) for sentence in block] for block in group]
        targets, right = [], []
        for place, syntax in enumerate(syntax for block in parses for syntax in block):
            for (tokens, form, pos), marks in groupby(syntax.sentence.marks, lambda mark: mark[:3]):
                lemma, keys = lexicon.lemma_ids[f"{form} {pos}"], {key for mark in marks for key in mark.senses}
                if len(senses := lexicon.senses_of(lemma)) >= fewest:
                    targets.append(
                        Target(syntax, tokens, syntax.head_of(tokens, pos), form, pos, lemma, sentence=place)
                    )
                    right += [lexicon.keys[sense] in keys for sense in senses]
        if targets:
            yield Batch(lexicon, parses, targets), np.array(right)
