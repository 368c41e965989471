"""Makes the shipped multilingual encoder, in a given time: `python -m fitting.multilingual_encoder CORPORA`.

It learns to put words and definitions of any language where the compiled English model has them.
"""

import logging
import random
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Annotated, NamedTuple

import numpy as np
import torch
import typer
from torch.nn import functional
from typer import Argument, Option

from fitting.data import TrainingSentence
from fitting.minibatches import DEVICE, Minibatch, minibatches
from fitting.multilingual_data import MultilingualData, Use
from fitting.network import TorchEncoder
from fitting.shipped_encoder import OTHER_WORDS, SOFTNESS, logits, quickly
from graphwsd import Tagger
from graphwsd.encoder.encoder import WordPieces
from graphwsd.encoder.info import MULTILINGUAL
from graphwsd.encoder.onnx_graph import base_weights
from graphwsd.encoder.vectors import unit
from graphwsd.model.weights import FOLDER, save_weights
from graphwsd.progress import log

LAYERS, FROZEN = 10, 3  # of the base's 12: those that are used, and the first of them, which do not learn
RATE, HEAD_RATE = 3e-4, 1e-3
WARM_UP = 0.03  # the share of the time in which the rate rises; it then falls to zero
ROWS = 8  # in each step
CLOSENESS = 2.0  # the weight of a vector's cosine with the wanted one, against 1 for the choice among senses
LEVELS = 31
SAVE_EVERY = 300  # seconds


class Step(NamedTuple):
    batch: Minibatch
    vectors: torch.Tensor  # that each instance should get
    weights: torch.Tensor


def steps_of(data: MultilingualData) -> Iterator[Step]:
    waiting: deque[Use] = deque()

    def sentences() -> Iterator[TrainingSentence]:
        for sentence, uses in data.sentences():
            waiting.extend(uses)
            yield sentence

    for batch in minibatches(sentences(), ROWS):
        uses = [waiting.popleft() for _ in batch.prior]
        arrays = unit(np.array([use.vector for use in uses])), np.array([use.weight for use in uses], np.float32)
        yield Step(batch, *(torch.as_tensor(array, device=DEVICE) for array in arrays))


class MultilingualEncoder(torch.nn.Module):
    """The base's first layers, and a linear head into the English encoder's space."""

    def __init__(self, base: Mapping[str, np.ndarray], pieces: WordPieces, first: list[Step]) -> None:
        """The head starts as the least-squares fit to the `first` steps."""
        super().__init__()
        self.base, self.words = base, TorchEncoder(base, LAYERS, MULTILINGUAL.heads, pieces).eval()
        learning = tuple(f"{layer}_{part}" for layer in range(FROZEN, LAYERS) for part in "wb")
        for name, value in self.words.weights.items():
            value.requires_grad = name.endswith(learning)
        with torch.no_grad(), quickly():
            found = torch.cat([self.words(step.batch).float() for step in first])
        wanted, ridge = torch.cat([step.vectors for step in first]), torch.eye(found.shape[1], device=DEVICE)
        self.head = torch.nn.Parameter(torch.linalg.solve(found.T @ found + ridge, found.T @ wanted).contiguous())

    def forward(self, batch: Minibatch) -> torch.Tensor:
        with quickly():
            vectors = self.words(batch)
        return functional.normalize(vectors.float() @ self.head)

    def save(self, path: Path) -> None:
        changes = {name: value.numpy(force=True) - self.base[name] for name, value in self.words.weights.items()}
        levels = {name: LEVELS for name, value in changes.items() if value.ndim == 2}
        save_weights(partial := path.with_suffix(".part.npz"), changes | {"head": self.head.numpy(force=True)}, levels)
        partial.replace(path)


def losses(found: torch.Tensor, step: Step, synsets: torch.Tensor) -> torch.Tensor:
    """Of the choice among the word's own senses, of that among all the step's, and of the cosine."""
    ours, theirs = (logits(step.batch, vectors, synsets[step.batch.synsets]) for vectors in (found, step.vectors))
    choices = [
        functional.cross_entropy(own / SOFTNESS, (wanted / SOFTNESS).softmax(1), reduction="none")
        for own, wanted in zip(ours, theirs, strict=True)
    ]
    return torch.stack([*choices, 1 - (found * step.vectors).sum(1)]) @ step.weights / step.weights.sum()


def learn(network: MultilingualEncoder, steps: Iterator[Step], synsets: torch.Tensor, end: float, path: Path) -> None:
    """Take steps until `end`, a time of `time.monotonic`. The rate follows the clock, so any time suits."""
    learning = [value for value in network.words.parameters() if value.requires_grad]
    groups = [{"params": learning}, {"params": [network.head]}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    shares, recent = torch.tensor([1, OTHER_WORDS, CLOSENESS], device=DEVICE), []
    start = saved = monotonic()
    while (spent := (monotonic() - start) / (end - start)) < 1:
        step = next(steps)
        found = losses(network(step.batch), step, synsets)
        (found @ shares).backward()
        torch.nn.utils.clip_grad_norm_([*learning, network.head], 1.0)
        for group, rate in zip(optimiser.param_groups, (RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * min(spent / WARM_UP, 1 - spent)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(found.numpy(force=True))
        if len(recent) % 50 == 0:
            log.info("step %d, %.0f%% of the time: losses %s", len(recent), 100 * spent, np.mean(recent[-50:], axis=0))
        if monotonic() - saved > SAVE_EVERY:
            network.save(path)
            saved = monotonic()
    network.save(path)


def main(
    corpora: Annotated[Path, Argument(exists=True, help="NLTK's folder with omw-1.4, extended_omw and europarl_raw.")],
    minutes: Annotated[float, Option(min=0, metavar="N", help="About how long the whole run takes.")] = 47,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE")] = FOLDER / f"{MULTILINGUAL.tuning}.npz",
) -> None:
    """Tune the multilingual base to read words and definitions as the current English model does."""
    end = monotonic() + 60 * minutes
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    random.seed(0)
    folder = MULTILINGUAL.download()
    pieces = WordPieces((folder / "tokenizer.json").read_bytes(), MULTILINGUAL)
    data = MultilingualData(Tagger(lexicon="wordnet", method="combined").engine.model, corpora, pieces)
    steps = steps_of(data)
    network = MultilingualEncoder(base_weights(folder), pieces, list(islice(steps, 20)))
    log.info("Learning for %.1f minutes", (end - monotonic()) / 60)
    learn(network, steps, torch.as_tensor(data.english.synsets, device=DEVICE), end, output)


if __name__ == "__main__":
    typer.run(main)
