"""Tunes the shipped encoder further, in a given time: `python -m fitting.continued_encoder [TABLE...] -o FILE`.

Only the layers that read words learn. The senses' vectors stay as the compiled model has them, which saves reading
every definition again.
"""

import logging
import os
import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from time import monotonic
from typing import Annotated

import numpy as np
import torch
import typer
from typer import Argument, BadParameter, Option

from fitting.data import TrainingData, TrainingSentence, prepare
from fitting.minibatches import DEVICE, Minibatch, minibatches
from fitting.network import TorchEncoder
from fitting.shipped_encoder import accuracy, answers, imitation_loss, save_encoder, tag_loss
from graphwsd import Tagger
from graphwsd.downloads.corpora import corpus_path
from graphwsd.encoder.info import MINILM
from graphwsd.encoder.onnx_graph import base_weights, depth, tuned
from graphwsd.encoder.vectors import SCALE, unit
from graphwsd.errors import GraphwsdError, InputError
from graphwsd.formats.reports import print_rows
from graphwsd.model.weights import Shipped
from graphwsd.progress import log

RATE = 2.5e-4
WARM_UP = 0.05  # the share of the time in which the rate rises; it then falls to zero
STAY = 8.0  # the weight of the shipped encoder's answers, against 1 for the tags
LEVELS = 120  # the shipped file's 15 would round a short run's changes away
TAGGED_ROWS, UNTAGGED_ROWS, TABLE_ROWS = 6, 2, 10  # in each step


class WordEncoder(torch.nn.Module):
    """The encoder that some shipped-format weights make, beside a fixed vector for each synset."""

    def __init__(self, weights: Mapping[str, np.ndarray], data: TrainingData, synsets: torch.Tensor) -> None:
        super().__init__()
        self.base, self.synsets = base_weights(MINILM.download()), synsets
        own = tuned(self.base, weights)
        self.words = TorchEncoder(own, depth(own), MINILM.heads, data.word_pieces).eval()

    def forward(self, batch: Minibatch) -> tuple[torch.Tensor, torch.Tensor]:
        return self.words(batch), self.synsets[batch.synsets]

    def changes(self) -> dict[str, np.ndarray]:
        return {name: value.numpy(force=True) - self.base[name] for name, value in self.words.weights.items()}


def synset_vectors(model: Path | None, data: TrainingData) -> torch.Tensor:
    """From a compiled model, in the order of the training data."""
    engine = Tagger(model=model, method="combined").engine
    places = engine.lexicon.names.places()
    mapped = engine.model.files["definitions"]["mapped"][[places[name] for name in data.synset_names]]
    return torch.tensor(unit(mapped / np.float32(SCALE)), device=DEVICE)


def _endless(sentences: Sequence[TrainingSentence], rows: int) -> Iterator[Minibatch]:
    while True:
        yield from minibatches(random.sample(sentences, len(sentences)), rows)


def learn(network: WordEncoder, shipped: WordEncoder, data: TrainingData, seconds: float) -> int:
    """Take steps until the time is up, and return their number. The rate follows the clock, so any time suits."""
    optimiser = torch.optim.AdamW(network.parameters(), RATE, betas=(0.9, 0.99), weight_decay=0, fused=True)
    tagged, untagged = _endless(data.tagged, TAGGED_ROWS), _endless(data.untagged, UNTAGGED_ROWS)
    examples, start, steps = _endless(data.examples, TABLE_ROWS), monotonic(), 0
    while (spent := (monotonic() - start) / seconds) < 1:
        # Untagged words may have any lemma and part of speech, so they keep the encoder able to choose among those.
        for batch in (next(tagged), next(untagged)):
            with torch.no_grad():
                before = answers(shipped, batch)
            found = answers(network, batch)
            (STAY * imitation_loss(found, before) + (tag_loss(batch, found) if batch.right.any() else 0)).backward()
        if data.examples:  # these are there to change the answers, so nothing holds them back
            batch = next(examples)
            tag_loss(batch, answers(network, batch)).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.param_groups[0]["lr"] = RATE * min(spent / WARM_UP, 1 - spent)
        optimiser.step()
        optimiser.zero_grad()
        steps += 1
    return steps


def continue_encoder(data: TrainingData, synsets: torch.Tensor, output: Path, deadline: float) -> list[dict]:
    """Write the new weights by `deadline`, a time of `time.monotonic`. Return the accuracy before and after."""
    weights = Shipped.named(MINILM.tuning).read()
    shipped, network = (WordEncoder(weights, data, synsets) for _ in range(2))
    sets = {"held-out SemCor": data.held_out, "the tables' own examples": data.examples}
    asked = {name: list(minibatches(sentences, 16)) for name, sentences in sets.items() if sentences}

    def scored(name: str, encoder: WordEncoder) -> dict:
        return {"weights": name} | {on: round(100 * accuracy(encoder, own), 2) for on, own in asked.items()}

    start = monotonic()
    before, scoring = scored("shipped", shipped), monotonic() - start
    if (seconds := deadline - monotonic() - scoring) <= 0:  # scoring takes as long again at the end
        raise InputError("Reading and scoring the data leave no time to learn. Give more --minutes.")
    log.info("Learning for %.1f minutes", seconds / 60)
    log.info("Took %d steps", learn(network, shipped, data, seconds))
    save_encoder(output, weights | network.changes(), LEVELS)
    saved = Shipped.named(str(output.absolute().with_suffix(""))).read()  # so that the score includes the rounding
    return [before, scored("continued", WordEncoder(saved, data, synsets))]


def main(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", dir_okay=False, help="The new weights, as .npz.")],
    tables: Annotated[list[Path] | None, Argument(exists=True, help="Examples with WordNet sense keys.")] = None,
    minutes: Annotated[float, Option(min=0, metavar="N", help="About how long the whole run takes.")] = 55,
    model: Annotated[Path | None, Option(metavar="DIR", help="An exported model, in place of the current one.")] = None,
) -> None:
    """Tune the shipped encoder on SemCor, WordNet's examples and your tables, while it stays near its old answers."""
    deadline = monotonic() + 60 * minutes
    if output.suffix != ".npz" or not (output.parent.is_dir() and os.access(output.parent, os.W_OK)):
        raise BadParameter("Name a file that ends in .npz, in a folder that you can write to.")
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    random.seed(0)
    try:
        data = prepare(corpus_path("wordnet"), corpus_path("semcor"), MINILM, [], tables or (), modern=True)
        print_rows(continue_encoder(data, synset_vectors(model, data), output, deadline), "table")
    except GraphwsdError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    typer.run(main)
