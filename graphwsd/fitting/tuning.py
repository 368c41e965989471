"""Tunes the encoder so that a word's vector lies near its sense's. The only module that needs PyTorch."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
import torch
from torch.nn import functional

from graphwsd.fitting.lessons import Lesson, Lessons, Question
from graphwsd.model.definitions import VIEWS
from graphwsd.model.onnx_graph import HEADS, LAYERS, WIDTH
from graphwsd.progress import bar, log

EPOCHS = 4
ENCODER_RATE = 1.5e-4
SENSE_RATE = 3e-4
GROUP_PIECES = 160  # sentences of one length share a group, so nothing is padded
GROUPS_A_STEP = 6
SHARPNESS = 20.0
PRIOR = 0.5  # of log(count + 1) in the logits, so that the vectors need not learn frequency
OTHER_WORDS = 0.15  # weight of telling a sense from other words' senses, which keeps one space for all
DROPOUT = 0.1
MASK, MASKED = 103, 0.04

Batch = list[list[Lesson]]


class Network(torch.nn.Module):
    def __init__(self, base: Mapping[str, np.ndarray], lessons: Lessons) -> None:
        super().__init__()
        self.tables = [torch.from_numpy(base[name]) for name in ("pieces", "places")]
        self.encoder = torch.nn.ParameterDict(
            {name: torch.tensor(value) for name, value in base.items() if name not in ("pieces", "places")}
        )
        start = torch.cat([torch.eye(WIDTH) * share for share in (1, 0.2, 0.1, 0.3, 0.2)])
        self.senses = torch.nn.ParameterDict(
            {
                "sense_w": start,
                "sense_up_w": torch.randn(VIEWS * WIDTH, 512) * 0.03,
                "sense_up_b": torch.zeros(512),
                "sense_down_w": torch.zeros(512, WIDTH),
                "supersense": torch.zeros(len(lessons.supersense_names), WIDTH),
            }
        )
        self.views = torch.from_numpy(lessons.views)
        self.supersenses = torch.from_numpy(lessons.supersenses)
        self.noise = (torch.rand(1 << 23) >= DROPOUT) / (1 - DROPOUT)

    def drop(self, x: torch.Tensor) -> torch.Tensor:
        """Dropout from a pool of ready masks: drawing new ones costs a fifth of a step on a CPU."""
        if not self.training:
            return x
        start = random.randrange(len(self.noise) - x.numel())
        return x * self.noise[start : start + x.numel()].view_as(x)

    def dense(self, x: torch.Tensor, name: str) -> torch.Tensor:
        return torch.addmm(self.encoder[f"{name}_b"], x, self.encoder[f"{name}_w"])

    def norm(self, x: torch.Tensor, name: str) -> torch.Tensor:
        return functional.layer_norm(x, [WIDTH], self.encoder[f"{name}_w"], self.encoder[f"{name}_b"], 1e-12)

    def words(self, batch: Batch) -> torch.Tensor:
        """One unit vector a question."""
        ids: list[int] = []
        positions: list[int] = []
        asked: list[list[int]] = []
        for lesson in (lesson for group in batch for lesson in group):
            asked += [[len(ids) + piece for piece in question.pieces] for question in lesson.questions]
            ids += lesson.ids
            positions += range(len(lesson.ids))
        wanted = torch.tensor([piece for pieces in asked for piece in pieces])
        shown = torch.tensor(ids)
        if self.training:
            hidden = (torch.rand(len(ids)) < MASKED) & (shown > MASK)
            hidden[wanted] = False
            shown[hidden] = MASK
        x = self.drop(self.norm(self.tables[0][shown] + self.tables[1][positions], "norm"))
        sizes = [len(group) * len(group[0].ids) for group in batch]
        for layer in range(LAYERS):
            mixed = []
            for group, qkv in zip(batch, self.dense(x, f"qkv{layer}").split(sizes), strict=True):
                heads = qkv.view(len(group), -1, 3, HEADS, WIDTH // HEADS).permute(2, 0, 3, 1, 4)
                mixed.append(functional.scaled_dot_product_attention(*heads).transpose(1, 2).reshape(-1, WIDTH))
            attended = torch.cat(mixed)
            if layer == LAYERS - 1:
                x, attended = x[wanted], attended[wanted]
            x = self.norm(x + self.drop(self.dense(attended, f"mix{layer}")), f"mix_norm{layer}")
            changed = self.dense(functional.gelu(self.dense(x, f"up{layer}")), f"down{layer}")
            x = self.norm(x + self.drop(changed), f"down_norm{layer}")
        owners = torch.tensor([at for at, pieces in enumerate(asked) for _ in pieces])
        return functional.normalize(torch.zeros(len(asked), WIDTH).index_add(0, owners, x))

    def synsets(self, chosen: np.ndarray) -> torch.Tensor:
        """The same map as `definitions.project`, with gradients."""
        seen, weights = self.drop(self.views[chosen]), self.senses
        hidden = self.drop(torch.relu(seen @ weights["sense_up_w"] + weights["sense_up_b"]))
        own = seen @ weights["sense_w"] + hidden @ weights["sense_down_w"]
        return functional.normalize(own + weights["supersense"][self.supersenses[chosen]])

    def forward(self, batch: Batch) -> tuple[torch.Tensor, np.ndarray]:
        """The loss, and whether each ambiguous word was answered rightly."""
        questions = [question for group in batch for lesson in group for question in lesson.questions]
        rows = np.repeat(np.arange(len(questions)), [len(question.candidates) for question in questions])
        chosen, columns = np.unique([c for q in questions for c in q.candidates], return_inverse=True)
        prior = torch.full((len(questions), len(chosen)), -1e4)
        prior[rows, columns] = PRIOR * torch.tensor([c for q in questions for c in q.counts]).log1p()
        wrong = torch.ones_like(prior, dtype=torch.bool)
        wrong[rows, columns] = ~torch.tensor([hit for question in questions for hit in question.right])

        logits = SHARPNESS * self.words(batch) @ self.synsets(chosen).T
        own, anyone = (
            scores.logsumexp(1) - scores.masked_fill(wrong, -1e4).logsumexp(1) for scores in (logits + prior, logits)
        )
        weights = torch.tensor([_novelty(question) for question in questions]).sqrt()
        hits = ~wrong[torch.arange(len(questions)), (logits + prior).argmax(1)]
        ambiguous = [len(question.candidates) > 1 for question in questions]
        return ((own + OTHER_WORDS * anyone) * weights).sum() / 200, hits.numpy()[ambiguous]


def _novelty(question: Question) -> float:
    """Falls for a sense that has very many examples."""
    return min(1.0, math.sqrt(50 / (question.counts[question.right.index(True)] + 1)))


def _worth(lesson: Lesson) -> float:
    """The chance that an epoch includes the lesson: what it teaches for what it costs."""
    taught = sum(_novelty(question) * (1 if len(question.candidates) > 1 else 0.25) for question in lesson.questions)
    return taught * 11 / len(lesson.ids)


def _batches(lessons: list[Lesson]) -> Iterator[Batch]:
    by_length = defaultdict(list)
    for lesson in random.sample(lessons, len(lessons)):
        by_length[len(lesson.ids)].append(lesson)
    groups = []
    for length, same in by_length.items():
        size = max(1, GROUP_PIECES // length)
        groups += [same[at : at + size] for at in range(0, len(same), size)]
    random.shuffle(groups)
    return (groups[at : at + GROUPS_A_STEP] for at in range(0, len(groups), GROUPS_A_STEP))


def tune(base: Mapping[str, np.ndarray], lessons: Lessons) -> Iterator[dict[str, np.ndarray]]:
    """The learned weights after each epoch: changes to the encoder's, and the definitions' map."""
    random.seed(0)
    torch.manual_seed(0)
    network = Network(base, lessons)
    epochs = [
        list(_batches([lesson for lesson in lessons.training if random.random() < _worth(lesson)]))
        for _ in range(EPOCHS)
    ]
    steps = sum(map(len, epochs))
    optimiser = torch.optim.AdamW(
        [
            {"params": network.encoder.parameters(), "lr": ENCODER_RATE},
            {"params": network.senses.parameters(), "lr": SENSE_RATE},
        ],
        betas=(0.9, 0.99),
        weight_decay=0.01,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 150, 1 - step / steps))
    for epoch, batches in enumerate(epochs, 1):
        network.train()
        for batch in bar(f"epoch {epoch}", "steps", batches):
            network(batch)[0].backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        network.eval()
        with torch.no_grad():
            hits = np.concatenate([network(batch)[1] for batch in _batches(lessons.held_out)])
        log.info("epoch %d: %.2f%% of held-out ambiguous words are right", epoch, 100 * hits.mean())
        changes = {name: value.detach().numpy() - base[name] for name, value in network.encoder.items()}
        yield changes | {name: value.detach().numpy().copy() for name, value in network.senses.items()}
