"""One forward pass of BERT-base in float32: the least that any tagger built on it must do.

The layers are PyTorch's own, so that this peer needs no library but PyTorch.
"""

from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import nn

from benchmarks.probes.timing import Row, throughput

REPOSITORY = "google-bert/bert-base-uncased"
WIDTH, HEADS, LAYERS, POSITIONS, EPSILON = 768, 12, 12, 512, 1e-12
SORTED, BATCH = 256, 16  # sentences: each batch holds ones of like length, so little is padding
PARTS = {
    "self_attn.in_proj_": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "self_attn.out_proj.": ["attention.output.dense"],
    "norm1.": ["attention.output.LayerNorm"],
    "linear1.": ["intermediate.dense"],
    "linear2.": ["output.dense"],
    "norm2.": ["output.LayerNorm"],
}


class Bert:
    def __init__(self) -> None:
        stored = load_file(hf_hub_download(REPOSITORY, "model.safetensors"))
        weights = {name.replace(".gamma", ".weight").replace(".beta", ".bias"): one for name, one in stored.items()}
        tokenizer: Any = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
        self.tokenizer = tokenizer if hasattr(tokenizer, "encode") else tokenizer.compile()  # from release 1 on
        self.words, self.positions, self.types, *self.norm = (
            weights[f"bert.embeddings.{name}"]
            for name in (
                "word_embeddings.weight",
                "position_embeddings.weight",
                "token_type_embeddings.weight",
                "LayerNorm.weight",
                "LayerNorm.bias",
            )
        )
        layer = nn.TransformerEncoderLayer(WIDTH, HEADS, 4 * WIDTH, 0, "gelu", EPSILON, batch_first=True)
        self.layers = nn.TransformerEncoder(layer, LAYERS).eval()
        self.layers.load_state_dict(
            {
                f"layers.{at}.{ours}{kind}": torch.cat([weights[f"bert.encoder.layer.{at}.{p}.{kind}"] for p in parts])
                for at in range(LAYERS)
                for ours, parts in PARTS.items()
                for kind in ("weight", "bias")
            }
        )

    @torch.inference_mode()
    def vectors(self, texts: list[str]) -> list[torch.Tensor]:
        """Each batch's last layer, from the shortest sentences to the longest."""
        pieces = sorted((torch.tensor(self.tokenizer.encode(text).ids[:POSITIONS]) for text in texts), key=len)
        found = []
        for start in range(0, len(pieces), BATCH):
            ids = nn.utils.rnn.pad_sequence(pieces[start : start + BATCH], batch_first=True)
            summed = self.words[ids] + self.positions[: ids.shape[1]] + self.types[0]
            embedded = nn.functional.layer_norm(summed, [WIDTH], *self.norm, eps=EPSILON)
            found.append(self.layers(embedded, src_key_padding_mask=ids == 0))
        return found


def speed(sentences: str, seconds: float) -> Row:
    bert = Bert()
    found = throughput(lambda some: bert.vectors([one["text"] for one in some]), sentences, seconds, SORTED)
    return found | {"version": torch.__version__, "threads": torch.get_num_threads()}
