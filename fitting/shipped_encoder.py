"""Makes the shipped encoder: a large teacher learns the tags, and a small student learns the teacher's answers."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from fitting.data import TrainingData, TrainingSentence, prepare, untagged_sentences
from fitting.minibatches import DEVICE, NEVER, PRIOR, Minibatch, minibatches
from fitting.network import Network
from fitting.teacher import HEADS, teacher_weights
from graphwsd.downloads.corpora import corpus_path
from graphwsd.encoder.info import MINILM
from graphwsd.encoder.onnx_graph import base_weights
from graphwsd.model.weights import FOLDER, save_weights
from graphwsd.progress import bar, log

ENCODER_LEVELS = 15  # a change to the encoder is small beside its weight, so a few levels hold it
MAP_LEVELS = 31
SHARPNESS = 20.0
OTHER_WORDS = 0.15  # weight of telling a sense from other words' senses, which keeps one space for all
WELL_KNOWN = 50  # examples of a sense, past which each counts for less
SOFTNESS = 2.0  # the temperature at which a teacher's answers are imitated

Loss = Callable[[], torch.Tensor]  # of one minibatch
Logits = tuple[torch.Tensor, torch.Tensor]  # of each instance's own candidates, and of all the batch's synsets


def _has_bfloat16() -> bool:
    """A processor without it imitates it, which is slower than float32. Only Linux is asked."""
    about = Path("/proc/cpuinfo")
    return DEVICE == "cuda" or (about.exists() and bool(re.search(r"\b(avx512_|amx_)?bf16\b", about.read_text())))


quickly = partial(torch.autocast, DEVICE, torch.bfloat16, enabled=_has_bfloat16())


def fit_encoder(corpora: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    data = prepare(corpus_path("wordnet"), corpus_path("semcor"), MINILM, list(untagged_sentences(corpora)))
    teacher = Network(teacher_weights(data.word_pieces), data, layers=12, heads=HEADS, hidden=512, noise=0.1)
    learn_tags(teacher, data, epochs=4, rate=3e-5)
    base = base_weights(MINILM.download())
    student = Network(base, data, layers=3, heads=MINILM.heads, hidden=1024, noise=0.05)
    imitate(student, teacher, data, epochs=40, rate=1e-3)
    weights = student.learned(base) | {"supersense_names": data.supersense_names}
    save_encoder(FOLDER / f"{MINILM.tuning}.npz", weights, ENCODER_LEVELS)


def save_encoder(path: Path, weights: Mapping[str, np.ndarray], encoder_levels: int) -> None:
    matrices = [name for name, value in weights.items() if value.ndim == 2 and name.endswith("_w")]
    levels = {name: MAP_LEVELS if name.startswith("sense") else encoder_levels for name in matrices}
    save_weights(path, weights, levels)


def logits(batch: Minibatch, words: torch.Tensor, synsets: torch.Tensor) -> Logits:
    anyone = SHARPNESS * words.float() @ synsets.T
    return anyone.gather(1, batch.candidates.long()) + batch.prior, anyone


def answers(network: torch.nn.Module, batch: Minibatch) -> Logits:
    with quickly():
        vectors = network(batch)
    return logits(batch, *vectors)


def tag_loss(batch: Minibatch, found: Logits) -> torch.Tensor:
    own, anyone = found
    losses = own.logsumexp(1) - own.masked_fill(~batch.right, NEVER).logsumexp(1)
    losses += OTHER_WORDS * (anyone.logsumexp(1) - (own - batch.prior).masked_fill(~batch.right, NEVER).logsumexp(1))
    examples = (batch.prior.float().masked_fill(~batch.right, 0).amax(1) / PRIOR).exp()
    return (losses * (WELL_KNOWN / examples).clamp(max=1) ** 0.5).mean()


def imitation_loss(found: Logits, taught: Logits) -> torch.Tensor:
    own, anyone = (
        torch.nn.functional.cross_entropy(scores / SOFTNESS, (wanted / SOFTNESS).softmax(1))
        for scores, wanted in zip(found, taught, strict=True)
    )
    return own + OTHER_WORDS * anyone


def _against_tags(network: Network, batch: Minibatch) -> torch.Tensor:
    return tag_loss(batch, answers(network, batch))


def _against_teacher(network: Network, batch: Minibatch, words: torch.Tensor, synsets: torch.Tensor) -> torch.Tensor:
    return imitation_loss(answers(network, batch), logits(batch, words, synsets[batch.synsets]))


def _shuffled(sentences: Sequence[TrainingSentence], rows: int) -> list[Minibatch]:
    return list(minibatches(random.sample(sentences, len(sentences)), rows))


def learn_tags(network: Network, data: TrainingData, epochs: int, rate: float) -> None:
    steps = [[partial(_against_tags, network, batch) for batch in _shuffled(data.tagged, 16)] for _ in range(epochs)]
    _descend(network, data, steps, rate)


def imitate(network: Network, teacher: Network, data: TrainingData, epochs: int, rate: float) -> None:
    with torch.no_grad(), quickly():
        synsets = teacher.eval().synsets(slice(None))
        steps = [
            partial(_against_teacher, network, batch, teacher.words(batch).half(), synsets)
            for batch in bar("asking the teacher", "steps", _shuffled(data.tagged + data.untagged, 96))
        ]
    _descend(network, data, [random.sample(steps, len(steps)) for _ in range(epochs)], rate)


def _descend(network: Network, data: TrainingData, epochs: Sequence[Sequence[Loss]], rate: float) -> None:
    groups = [{"params": network.words.parameters()}, {"params": network.senses.parameters(), "lr": max(rate, 3e-4)}]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    total, held_out = sum(map(len, epochs)), list(minibatches(data.held_out, 64))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 200, 1 - step / total))
    for epoch, steps in enumerate(epochs, 1):
        network.train()
        for step in bar(f"epoch {epoch}", "steps", steps):
            step().backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        log.info("epoch %d: %.2f%% of held-out ambiguous words are right", epoch, 100 * accuracy(network, held_out))


@torch.no_grad()
def accuracy(network: torch.nn.Module, asked: Sequence[Minibatch]) -> float:
    hits = []
    for batch in asked:
        best = answers(network.eval(), batch)[0].argmax(1, keepdim=True)
        hits.append(batch.right.gather(1, best)[(batch.prior > NEVER).sum(1) > 1])
    return torch.cat(hits).float().mean().item()
