"""all-mpnet-base-v2, the larger encoder that the shipped one learns from, in the shape of a BERT."""

from collections.abc import Mapping

import numpy as np

from fitting.minibatches import ROW
from graphwsd.encoder.encoder import WordPieces
from graphwsd.encoder.onnx_graph import short_names

REPOSITORY = "sentence-transformers/all-mpnet-base-v2"
REVISION = "e8c3b32edf5434bc2275fc9bab85f82640a19130"
HEADS = 12
_RENAMED = {
    "attn.q.": "self.query.",
    "attn.k.": "self.key.",
    "attn.v.": "self.value.",
    "attn.o.": "output.dense.",
    "attention.LayerNorm": "attention.output.LayerNorm",
}


def teacher_weights(student: WordPieces) -> dict[str, np.ndarray]:
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    return as_bert(load_file(hf_hub_download(REPOSITORY, "model.safetensors", revision=REVISION, token=False)), student)


def as_bert(stored: Mapping[str, np.ndarray], student: WordPieces) -> dict[str, np.ndarray]:
    """The teacher has the student's word pieces, but for the special ones."""
    for theirs, berts in _RENAMED.items():
        stored = {name.replace(theirs, berts): value for name, value in stored.items()}
    weights = short_names({**stored, "embeddings.token_type_embeddings.weight": np.zeros(1, np.float32)})
    pieces = weights["pieces"][4:].copy()  # BERT's, between marks of its own
    pieces[[student.start, student.end, student.mask]] = weights["pieces"][[0, 2, -1]]
    # Attention is biased by distance, in 16 classes each way: eight exact, and eight that widen up to 128.
    ahead = np.arange(ROW) - np.arange(ROW)[:, None]
    far = 8 + (2 * np.log2(np.maximum(abs(ahead), 8) / 8)).astype(int)
    classes = np.where(abs(ahead) < 8, abs(ahead), far) + 16 * (ahead > 0)
    distances = stored["encoder.relative_attention_bias.weight"][classes].transpose(2, 0, 1).copy()
    return weights | {"pieces": pieces, "places": weights["places"][2:], "distances": distances}
