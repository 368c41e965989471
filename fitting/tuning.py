"""Tunes a network so that a word's vector lies near its sense's: from tags, or from a larger network's answers."""

import random
from collections.abc import Callable, Sequence
from functools import partial

import torch

from fitting.course import Course, Lesson
from fitting.minibatches import DEVICE, NEVER, PRIOR, Sheet, sheets
from fitting.network import Network
from graphwsd.progress import bar, log

SHARPNESS = 20.0
OTHER_WORDS = 0.15  # weight of telling a sense from other words' senses, which keeps one space for all
WELL_KNOWN = 50  # examples of a sense, past which each counts for less
SOFTNESS = 2.0  # the temperature at which a teacher's answers are imitated

Step = Callable[[], torch.Tensor]  # gives a loss
_quickly = partial(torch.autocast, DEVICE, torch.bfloat16, enabled=DEVICE == "cuda")


def _logits(sheet: Sheet, words: torch.Tensor, synsets: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Of each question's own candidates, and of all the sheet's synsets."""
    anyone = SHARPNESS * words.float() @ synsets.T
    return anyone.gather(1, sheet.candidates.long()) + sheet.prior, anyone


def _answers(network: Network, sheet: Sheet) -> tuple[torch.Tensor, torch.Tensor]:
    with _quickly():
        vectors = network(sheet)
    return _logits(sheet, *vectors)


def _against_tags(network: Network, sheet: Sheet) -> torch.Tensor:
    own, anyone = _answers(network, sheet)
    losses = own.logsumexp(1) - own.masked_fill(~sheet.right, NEVER).logsumexp(1)
    losses += OTHER_WORDS * (anyone.logsumexp(1) - (own - sheet.prior).masked_fill(~sheet.right, NEVER).logsumexp(1))
    examples = (sheet.prior.float().masked_fill(~sheet.right, 0).amax(1) / PRIOR).exp()
    return (losses * (WELL_KNOWN / examples).clamp(max=1) ** 0.5).mean()


def _against_teacher(network: Network, sheet: Sheet, words: torch.Tensor, synsets: torch.Tensor) -> torch.Tensor:
    taught = _logits(sheet, words, synsets[sheet.synsets])
    own, anyone = (
        torch.nn.functional.cross_entropy(found / SOFTNESS, (wanted / SOFTNESS).softmax(1))
        for found, wanted in zip(_answers(network, sheet), taught, strict=True)
    )
    return own + OTHER_WORDS * anyone


def _shuffled(lessons: Sequence[Lesson], rows: int) -> list[Sheet]:
    return list(sheets(random.sample(lessons, len(lessons)), rows))


def learn_tags(network: Network, course: Course, epochs: int, rate: float) -> None:
    steps = [[partial(_against_tags, network, sheet) for sheet in _shuffled(course.tagged, 16)] for _ in range(epochs)]
    _descend(network, course, steps, rate)


def imitate(network: Network, teacher: Network, course: Course, epochs: int, rate: float) -> None:
    with torch.no_grad(), _quickly():
        synsets = teacher.eval().synsets(slice(None))
        steps = [
            partial(_against_teacher, network, sheet, teacher.words(sheet).half(), synsets)
            for sheet in bar("asking the teacher", "steps", _shuffled(course.tagged + course.untagged, 96))
        ]
    _descend(network, course, [random.sample(steps, len(steps)) for _ in range(epochs)], rate)


def _descend(network: Network, course: Course, epochs: Sequence[Sequence[Step]], rate: float) -> None:
    groups = [{"params": network.words.parameters()}, {"params": network.senses.parameters(), "lr": max(rate, 3e-4)}]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    total, held_out = sum(map(len, epochs)), list(sheets(course.held_out, 64))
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
def accuracy(network: Network, asked: Sequence[Sheet]) -> float:
    hits = []
    for sheet in asked:
        best = _answers(network.eval(), sheet)[0].argmax(1, keepdim=True)
        hits.append(sheet.right.gather(1, best)[(sheet.prior > NEVER).sum(1) > 1])
    return torch.cat(hits).float().mean().item()
