"""Makes the shipped encoder: a large teacher learns the tags, and a small student learns the teacher's answers."""

import random
from pathlib import Path

import torch

from fitting.data import prepare, untagged_sentences
from fitting.network import Network
from fitting.teacher import HEADS, teacher_weights
from fitting.tuning import imitate, learn_tags
from graphwsd.downloads.corpora import corpus_path
from graphwsd.encoder.info import MINILM
from graphwsd.encoder.onnx_graph import base_weights
from graphwsd.model.weights import FOLDER, save_weights

ENCODER_LEVELS = 15  # a change to the encoder is small beside its weight, so a few levels hold it
MAP_LEVELS = 31


def fit_encoder(corpora: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    data = prepare(corpus_path("wordnet"), corpus_path("semcor"), MINILM, list(untagged_sentences(corpora)))
    teacher = Network(teacher_weights(data.word_pieces), data, layers=12, heads=HEADS, hidden=512, noise=0.1)
    learn_tags(teacher, data, epochs=4, rate=3e-5)
    base = base_weights(MINILM.download())
    student = Network(base, data, layers=3, heads=MINILM.heads, hidden=1024, noise=0.05)
    imitate(student, teacher, data, epochs=40, rate=1e-3)
    weights = student.learned(base)
    matrices = [name for name, value in weights.items() if value.ndim == 2 and name.endswith("_w")]
    levels = {name: MAP_LEVELS if name.startswith("sense") else ENCODER_LEVELS for name in matrices}
    save_weights(FOLDER / f"{MINILM.tuning}.npz", weights | {"supersense_names": data.supersense_names}, levels)
