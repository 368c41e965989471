"""Fits the two networks that choose a word's reading: one with the encoder, and one without."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from fitting.data import is_held_out
from fitting.gold_readings import (
    Passage,
    example_passage,
    joined,
    restyled,
    semcor_paragraphs,
    treebank_paragraphs,
)
from fitting.reading_examples import Examples, Labeller
from graphwsd.arrays import offsets, rows_of
from graphwsd.downloads.corpora import corpus_path
from graphwsd.graph.sources import SEMCOR
from graphwsd.graph.texts import stored_sentences
from graphwsd.model.opened import Model
from graphwsd.model.steps import Build
from graphwsd.model.weights import FOLDER, save_weights
from graphwsd.progress import bar, log
from graphwsd.tagging.reading.features import FIT_COLUMNS, TEMPLATE_ROWS, Inputs
from graphwsd.tagging.reading.network import OTHERS, logits
from graphwsd.tagging.reading.spans import KINDS

FOLDS = 8  # an example's counts come from the other folds
RESTYLED = 0.15  # of the sentences are shown again with other capitals
TREEBANK = 2.0  # the weight of its words, whose text is more like today's than SemCor's
SPAN_WIDTH, OPTION_WIDTH = 64, 32
EPOCHS, BATCH, RATE = 3, 1024, 8e-3
EPSILON = 1e-4  # of Adam. It is large, so that a template which is seldom filled moves little
DECAY = 0.1
DROPOUT, TEMPLATE_DROPOUT = 0.2, 0.1
FUNCTION_WORD = 50, 0.01  # so many uses with a tag, of which at most this share are content words


def fit_readings(build: Build, treebank: Path) -> None:
    """`treebank` is the training part of the English Web Treebank."""
    taught, held_out = reading_examples(build, treebank)
    for name, encodes in (("readings", True), ("plain_readings", False)):
        save_weights(FOLDER / f"{name}.npz", fitted(taught, held_out, encodes), {"templates": 15})


def reading_examples(build: Build, treebank: Path) -> tuple[Examples, Examples]:
    """Those to learn from, and those of the SemCor documents that the encoder never saw."""
    chance, graph = random.Random(0), build["graph"]
    files = {path.stem: path for path in corpus_path("semcor").glob("brown[12]/**/br-*.xml")}

    def running(paragraphs: Iterator[list[Passage]], restyle: bool = True) -> Iterator[Passage]:
        for paragraph in paragraphs:
            yield joined(paragraph)
            yield from (restyled(one, chance) for one in paragraph if restyle and chance.random() < RESTYLED)

    passages: dict[tuple[str, int], list[Passage]] = {}
    unseen = set()
    for source in (source.name for source in build["reference_sources"]):
        for stored in stored_sentences(graph, source):
            if source != SEMCOR and stored.marks:
                passages.setdefault((source, stored.block), []).append(example_passage(stored.sentence()))
            elif source == SEMCOR and (path := files.pop(stored.document, None)):
                is_unseen = is_held_out(stored.document)
                passages[source, stored.block] = list(running(semcor_paragraphs(path), restyle=not is_unseen))
                unseen |= {(source, stored.block)} if is_unseen else set()
    model = Model(build["lexicon"], build["encoder_info"], {name: build[name] for name in ("encoder", "definitions")})
    labeller = Labeller(model, build["entries"])
    held_out = _from(labeller, build, {block: passages.pop(block) for block in sorted(unseen)})
    taught = list(labeller.examples(list(running(treebank_paragraphs(treebank))), build["entries"], TREEBANK))
    for fold in bar("reading the examples", "folds", range(FOLDS)):
        taught += _from(labeller, build, dict(list(passages.items())[fold::FOLDS]))
    return _joined(taught), _joined(held_out)


def _from(labeller: Labeller, build: Build, blocks: dict[tuple[str, int], list[Passage]]) -> list[Examples]:
    counts = build.changed(saves=False, held_out=list(blocks))["entries"]
    return list(labeller.examples([passage for own in blocks.values() for passage in own], counts))


def _joined(parts: Sequence[Examples]) -> Examples:
    starts = offsets([len(part.words) for part in parts])
    inputs = (part.inputs._replace(owners=part.inputs.owners + at) for part, at in zip(parts, starts, strict=False))
    others = zip(*(part[1:] for part in parts), strict=True)
    return Examples(Inputs(*map(np.concatenate, zip(*inputs, strict=True))), *map(np.concatenate, others))


def fitted(taught: Examples, held_out: Examples, encodes: bool) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    words, of_span, uses = np.unique(taught.words, return_inverse=True, return_counts=True)
    content = np.bincount(of_span, ~taught.right_others[:, OTHERS.index("none")])
    function_words = words[(uses >= FUNCTION_WORD[0]) & (content <= FUNCTION_WORD[1] * uses) & (words > 0)]
    spans, asked = (np.flatnonzero(~np.isin(one.words, function_words)) for one in (taught, held_out))
    _, vectors, summaries, _, _, evidence = taught.inputs
    shapes = {
        "templates": (TEMPLATE_ROWS, SPAN_WIDTH),
        "vectors": (vectors.shape[1] * encodes, SPAN_WIDTH),
        "summaries": (summaries.shape[1], SPAN_WIDTH),
        "bias": (SPAN_WIDTH,),
        "span": (SPAN_WIDTH, OPTION_WIDTH),
        "evidence": (evidence.shape[1], OPTION_WIDTH),
        "kind_bias": (len(KINDS), OPTION_WIDTH),
        "out": (len(KINDS), OPTION_WIDTH),
        "kinds": (SPAN_WIDTH, len(KINDS)),
        "others": (SPAN_WIDTH, len(OTHERS)),
    }
    weights = {name: torch.randn(shape) * 0.1 * (name != "templates") for name, shape in shapes.items()}
    optimiser = torch.optim.AdamW(
        [w.requires_grad_() for w in weights.values()], RATE, eps=EPSILON, weight_decay=DECAY, fused=True
    )
    cuts, chance = len(spans) // BATCH + 1, np.random.default_rng(0)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, EPOCHS * cuts)
    at, held_out_at = (offsets(np.bincount(one.inputs.owners, minlength=len(one.words))) for one in (taught, held_out))
    for epoch in range(1, EPOCHS + 1):
        for chosen in np.array_split(chance.permutation(spans), cuts):
            (_losses(weights, taught, at, chosen, chance) * torch.from_numpy(taught.weights[chosen])).mean().backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        with torch.no_grad():
            losses = _losses(weights, held_out, held_out_at, asked, None)
        log.info(
            "epoch %d: held-out loss %.4f, with %.2f%% wrong",
            epoch,
            losses.mean(),
            100 * (losses > 0.693).float().mean(),
        )
    return {name: value.numpy(force=True) for name, value in weights.items()} | {"function_words": function_words}


def _losses(
    weights: dict[str, torch.Tensor],
    examples: Examples,
    at: np.ndarray,
    spans: np.ndarray,
    chance: np.random.Generator | None,
) -> torch.Tensor:
    """For each span, the negative log of its right answers' probability. With `chance`, there is dropout."""
    owners, options = rows_of(at, spans)
    templates, vectors, summaries = (part[spans] for part in examples.inputs[:3])
    kinds, evidence = (part[options] for part in examples.inputs[4:])
    if not len(weights["vectors"]):
        vectors, summaries[:, 2::3], evidence[:, -FIT_COLUMNS:] = vectors[:, :0], 0, 0
    if chance:
        templates[chance.random(templates.shape) < TEMPLATE_DROPOUT] = 0
    parts = map(torch.from_numpy, (templates, vectors, summaries, owners, kinds, evidence))
    inputs = Inputs(*(part.float() if part.is_floating_point() else part.long() for part in parts))
    drop = partial(torch.nn.functional.dropout, p=DROPOUT, training=bool(chance))
    listed, others = (part.clamp(-50, 50).exp() for part in logits(weights, inputs, drop))
    right = torch.from_numpy(examples.right_options[options]), torch.from_numpy(examples.right_others[spans])
    hits = (others * right[1]).sum(1).index_add(0, inputs.owners, listed * right[0])
    return others.sum(1).index_add(0, inputs.owners, listed).log() - hits.log()
