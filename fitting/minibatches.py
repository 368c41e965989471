"""Lessons as tensors: sentences packed into rows of one length, with their questions."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch

from fitting.course import Lesson

ROW = 128  # pieces
NEVER = -1e4  # a logit
PRIOR = 0.5  # of log(count + 1) in the logits, so that the vectors need not learn frequency
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Sheet(NamedTuple):
    """One step's work. The last three have a row for each question, padded to the most candidates."""

    ids: torch.Tensor
    positions: torch.Tensor  # in the sentence; padding has 0, and so stands alone
    wanted: torch.Tensor  # pieces, counted through all rows
    owners: torch.Tensor  # the question of each
    synsets: torch.Tensor
    candidates: torch.Tensor  # places in `synsets`
    prior: torch.Tensor
    right: torch.Tensor


def sheets(lessons: Iterable[Lesson], rows: int) -> Iterator[Sheet]:
    """The lessons in order, so many rows to a sheet."""
    placed: list[tuple[int, Lesson]] = []
    at = 0
    for lesson in lessons:
        if at % ROW + len(lesson.ids) > ROW:
            at += -at % ROW
        if at == rows * ROW:
            yield _sheet(placed, rows)
            placed, at = [], 0
        placed.append((at, lesson))
        at += len(lesson.ids)
    yield _sheet(placed, rows)


def _sheet(placed: list[tuple[int, Lesson]], rows: int) -> Sheet:
    ids, positions = np.zeros((2, rows * ROW), np.int64)
    for at, lesson in placed:
        ids[at : at + len(lesson.ids)], positions[at : at + len(lesson.ids)] = lesson.ids, range(len(lesson.ids))
    wanted = [at + piece for at, lesson in placed for question in lesson.questions for piece in question.pieces]
    pieces, options, answers, counts = zip(*(q for _, lesson in placed for q in lesson.questions), strict=True)
    sizes = np.array([len(own) for own in options])
    real = np.arange(sizes.max()) < sizes[:, None]
    candidates, prior = np.zeros(real.shape, np.int16), np.full(real.shape, NEVER, np.float16)
    right = np.zeros(real.shape, bool)
    synsets, candidates[real] = np.unique(list(chain(*options)), return_inverse=True)
    prior[real], right[real] = PRIOR * np.log1p(list(chain(*counts))), list(chain(*answers))
    owners = np.repeat(np.arange(len(pieces)), [len(own) for own in pieces])
    arrays = ids.reshape(rows, ROW), positions.reshape(rows, ROW), wanted, owners, synsets, candidates, prior, right
    return Sheet(*(torch.as_tensor(array, device=DEVICE) for array in arrays))
