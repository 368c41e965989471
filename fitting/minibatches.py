"""Training data as tensors: sentences packed into rows of one length, with their instances."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch

from fitting.data import TrainingSentence

ROW = 128  # pieces
NEVER = -1e4  # a logit
PRIOR = 0.5  # of log(count + 1) in the logits, so that the vectors need not learn frequency
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Minibatch(NamedTuple):
    """One step's work. The last three have a row for each instance, padded to the most candidates."""

    ids: torch.Tensor
    positions: torch.Tensor  # in the sentence; padding has 0, and so stands alone
    wanted: torch.Tensor  # pieces, counted through all rows
    owners: torch.Tensor  # the instance of each
    synsets: torch.Tensor
    candidates: torch.Tensor  # places in `synsets`
    prior: torch.Tensor
    right: torch.Tensor


def minibatches(sentences: Iterable[TrainingSentence], rows: int) -> Iterator[Minibatch]:
    """The sentences in order, so many rows to a batch."""
    placed: list[tuple[int, TrainingSentence]] = []
    at = 0
    for sentence in sentences:
        if at % ROW + len(sentence.ids) > ROW:
            at += -at % ROW
        if at == rows * ROW:
            yield _minibatch(placed, rows)
            placed, at = [], 0
        placed.append((at, sentence))
        at += len(sentence.ids)
    yield _minibatch(placed, rows)


def _minibatch(placed: list[tuple[int, TrainingSentence]], rows: int) -> Minibatch:
    ids, positions = np.zeros((2, rows * ROW), np.int64)
    for at, sentence in placed:
        ids[at : at + len(sentence.ids)], positions[at : at + len(sentence.ids)] = (
            sentence.ids,
            range(len(sentence.ids)),
        )
    wanted = [at + piece for at, sentence in placed for instance in sentence.instances for piece in instance.pieces]
    pieces, options, answers, counts = zip(*(q for _, sentence in placed for q in sentence.instances), strict=True)
    sizes = np.array([len(own) for own in options])
    real = np.arange(sizes.max()) < sizes[:, None]
    candidates, prior = np.zeros(real.shape, np.int16), np.full(real.shape, NEVER, np.float16)
    right = np.zeros(real.shape, bool)
    synsets, candidates[real] = np.unique(list(chain(*options)), return_inverse=True)
    prior[real], right[real] = PRIOR * np.log1p(list(chain(*counts))), list(chain(*answers))
    owners = np.repeat(np.arange(len(pieces)), [len(own) for own in pieces])
    arrays = ids.reshape(rows, ROW), positions.reshape(rows, ROW), wanted, owners, synsets, candidates, prior, right
    return Minibatch(*(torch.as_tensor(array, device=DEVICE) for array in arrays))
