"""An encoder of words and a map of definitions into one space, in PyTorch so that both can learn."""

from collections.abc import Mapping

import numpy as np
import torch
from torch.nn import functional

from fitting.data import TrainingData
from fitting.minibatches import DEVICE, NEVER, Minibatch, minibatches
from graphwsd.encoder.definitions import VIEWS, views
from graphwsd.encoder.encoder import WordPieces
from graphwsd.encoder.onnx_graph import TABLES, depth
from graphwsd.encoder.vectors import unit

MASKED = 0.4  # of the dropout rate: the share of pieces that are hidden


class TorchEncoder(torch.nn.Module):
    """The encoder of `onnx_graph.build_graph`, with gradients. `noise` is its dropout."""

    def __init__(
        self, base: Mapping[str, np.ndarray], layers: int, heads: int, pieces: WordPieces, noise: float = 0
    ) -> None:
        super().__init__()
        self.layers, self.heads, self.mask, self.noise = layers, heads, pieces.mask, noise
        self.special = torch.tensor([0, pieces.start, pieces.end], device=DEVICE)  # 0 pads a row
        tensors = {name: torch.tensor(value, device=DEVICE) for name, value in base.items()}
        self.pieces, self.places = map(tensors.pop, TABLES)
        self.distances = tensors.pop("distances", 0)  # what MPNet adds to attention
        unused = tuple(f"{layer}_{part}" for layer in range(layers, depth(base)) for part in "wb")
        self.weights = torch.nn.ParameterDict({n: value for n, value in tensors.items() if not n.endswith(unused)})

    def drop(self, x: torch.Tensor) -> torch.Tensor:
        return functional.dropout(x, self.noise, self.training)

    def dense(self, x: torch.Tensor, name: str) -> torch.Tensor:
        return torch.addmm(self.weights[f"{name}_b"], x, self.weights[f"{name}_w"])

    def norm(self, x: torch.Tensor, name: str) -> torch.Tensor:
        return functional.layer_norm(x, x.shape[1:], self.weights[f"{name}_w"], self.weights[f"{name}_b"], 1e-12)

    def forward(self, batch: Minibatch) -> torch.Tensor:
        """One unit vector for each instance."""
        ids, shape = batch.ids.flatten(), batch.ids.shape
        if self.training:
            hidden = (torch.rand(len(ids), device=DEVICE) < MASKED * self.noise) & ~torch.isin(ids, self.special)
            ids = ids.masked_fill(hidden.index_fill(0, batch.wanted, False), self.mask)
        sentences = (batch.positions == 0).cumsum(1)[:, None]
        bias = NEVER * (sentences[..., None] != sentences[..., None, :]) + self.distances
        x = self.drop(self.norm(self.pieces[ids] + self.places[batch.positions.flatten()], "norm"))
        for layer in range(self.layers):
            heads = self.dense(x, f"qkv{layer}").view(*shape, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
            attended = functional.scaled_dot_product_attention(*heads, bias).transpose(1, 2).reshape(x.shape)
            if layer == self.layers - 1:
                x, attended = x[batch.wanted], attended[batch.wanted]
            x = self.norm(x + self.drop(self.dense(attended, f"mix{layer}")), f"mix_norm{layer}")
            changed = self.dense(functional.gelu(self.dense(x, f"up{layer}")), f"down{layer}")
            x = self.norm(x + self.drop(changed), f"down_norm{layer}")
        return functional.normalize(x.new_zeros(len(batch.prior), x.shape[1]).index_add(0, batch.owners, x))


class Network(torch.nn.Module):
    """Words are read by the base's first layers, which learn. Definitions are read once, by the whole base."""

    def __init__(
        self, base: Mapping[str, np.ndarray], data: TrainingData, layers: int, heads: int, hidden: int, noise: float
    ) -> None:
        """`hidden` is the number of units in the definitions' map."""
        super().__init__()
        whole = TorchEncoder(base, depth(base), heads, data.word_pieces).eval()
        with torch.no_grad():
            own = torch.cat([*map(whole, minibatches(data.definitions, 64))]).cpu().numpy()
        self.centre, width = own.mean(axis=0), own.shape[1]
        seen = np.hstack(views(unit(own - self.centre), data.hypernyms, data.links))
        self.views, self.supersenses = (torch.tensor(array, device=DEVICE) for array in (seen, data.supersenses))
        self.words = TorchEncoder(base, layers, heads, data.word_pieces, noise)
        self.senses = torch.nn.ParameterDict(
            {
                "sense_w": torch.cat([torch.eye(width) * share for share in (1, 0.2, 0.1, 0.3, 0.2)]),
                "sense_up_w": torch.randn(VIEWS * width, hidden) * 0.03,
                "sense_up_b": torch.zeros(hidden),
                "sense_down_w": torch.zeros(hidden, width),
                "supersense": torch.zeros(len(data.supersense_names), width),
            }
        ).to(DEVICE)

    def synsets(self, chosen: torch.Tensor | slice) -> torch.Tensor:
        """The same map as `definitions.project`, with gradients."""
        seen, weights = self.words.drop(self.views[chosen].float()), self.senses
        hidden = self.words.drop(torch.relu(seen @ weights["sense_up_w"] + weights["sense_up_b"]))
        own = seen @ weights["sense_w"] + hidden @ weights["sense_down_w"]
        return functional.normalize(own + functional.embedding(self.supersenses[chosen], weights["supersense"]))

    def forward(self, batch: Minibatch) -> tuple[torch.Tensor, torch.Tensor]:
        return self.words(batch), self.synsets(batch.synsets)

    def learned(self, base: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """The changes to the layers that read words, and the definitions' map."""
        changes = {name: value.numpy(force=True) - base[name] for name, value in self.words.weights.items()}
        mapping = {name: value.numpy(force=True) for name, value in self.senses.items()}
        return changes | mapping | {"centre": self.centre}
