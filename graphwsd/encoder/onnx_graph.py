"""Builds the encoder that ONNX Runtime runs from a BERT's weights, with or without our tuning."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from graphwsd.encoder.info import EncoderInfo

TABLES = ("pieces", "places")  # the embeddings, which are never tuned


def base_weights(folder: Path) -> dict[str, np.ndarray]:
    from safetensors.numpy import load_file

    return short_names(load_file(folder / "model.safetensors"))


def depth(weights: Iterable[str], part: str = "qkv{}_w") -> int:
    """The number of layers."""
    names = set(weights)
    return next(layer for layer in count() if part.format(layer) not in names)


def short_names(stored: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """A BERT's weights under our names. A matrix is (inputs, outputs)."""
    weights = {
        "pieces": stored["embeddings.word_embeddings.weight"],
        "places": stored["embeddings.position_embeddings.weight"]
        + stored["embeddings.token_type_embeddings.weight"][0],
    }
    parts = {"norm": ["embeddings.LayerNorm"]}
    for layer in range(depth(stored, "encoder.layer.{}.output.dense.bias")):
        for short, names in {
            "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
            "mix": ["attention.output.dense"],
            "mix_norm": ["attention.output.LayerNorm"],
            "up": ["intermediate.dense"],
            "down": ["output.dense"],
            "down_norm": ["output.LayerNorm"],
        }.items():
            parts[f"{short}{layer}"] = [f"encoder.layer.{layer}.{name}" for name in names]
    for short, names in parts.items():
        weights[f"{short}_w"] = np.concatenate([stored[f"{name}.weight"] for name in names]).T.copy()
        weights[f"{short}_b"] = np.concatenate([stored[f"{name}.bias"] for name in names])
    return weights


def tuned(base: Mapping[str, np.ndarray], changes: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The tuned encoder, which has only the layers that were changed."""
    return {name: value + changes.get(name, 0) for name, value in base.items() if name in changes or name in TABLES}


def build_graph(weights: Mapping[str, np.ndarray], info: EncoderInfo, apart: bool) -> bytes:
    """A graph from one sentence's piece ids, (1, n), to the vectors of the k wanted ones, (1, k, width).

    With `apart`, each wanted piece has int8 scales of its own, so its vector does not depend on which others are.
    Where `weights` lack the table "pieces", the graph takes embeddings for ids, of several texts of one length.
    A "head" maps the result.
    """
    from onnx import NodeProto, TensorProto, helper, numpy_helper

    nodes: list[NodeProto] = []
    tensors: list[TensorProto] = []

    def constant(value: np.ndarray) -> str:
        tensors.append(numpy_helper.from_array(value, f"c{len(tensors)}"))
        return tensors[-1].name

    def op(kind: str, *inputs: str, outputs: int = 1, domain: str = "", **attributes: object) -> list[str]:
        names = [f"n{len(nodes)}_{at}" for at in range(outputs)]
        nodes.append(helper.make_node(kind, inputs, names, None, None, domain, None, **attributes))
        return names

    def fused(kind: str, *inputs: str, **attributes: int | float) -> str:
        return op(kind, *inputs, outputs=1, domain="com.microsoft", **attributes)[0]

    def dense(x: str, name: str, outputs: slice = slice(None), by_row: bool = False) -> str:
        matrix, bias = weights[f"{name}_w"][:, outputs], weights[f"{name}_b"][outputs]
        # Seven bits, since eight overflow the 16-bit sums of processors without VNNI.
        scale = np.abs(matrix).max(axis=0) / 63
        rounded, zero = np.round(matrix / scale).astype(np.int8), np.zeros(len(scale), np.int8)
        if not by_row:
            return fused("DynamicQuantizeMatMul", x, *map(constant, (rounded, scale, zero, bias)))
        [largest] = op("ReduceMax", *op("Abs", x), axes=[2])
        step, middle = constant(np.array(1 / 127, np.float32)), constant(np.array(128, np.uint8))
        [levels] = op("QuantizeLinear", *op("Div", x, largest), step, middle)
        product = fused("MatMulIntegerToFloat", levels, constant(rounded), step, constant(scale), middle)
        return op("Add", *op("Mul", product, largest), constant(bias))[0]

    def add_norm(x: str, skip: str, name: str) -> str:
        gain, bias = constant(weights[f"{name}_w"]), constant(weights[f"{name}_b"])
        return op("LayerNormalization", *op("Add", x, skip), gain, bias, epsilon=1e-12)[0]

    def look_up(table: str, ids: str) -> str:
        return op("Cast", *op("Gather", constant(weights[table].astype(np.float16)), ids), to=TensorProto.FLOAT)[0]

    x = add_norm(look_up("pieces", "ids") if "pieces" in weights else "pieces", look_up("places", "positions"), "norm")
    for layer in range(layers := depth(weights)):
        keys, values = op("Split", dense(x, f"qkv{layer}", slice(info.width, None)), outputs=2, axis=2)
        if is_last := layer == layers - 1:  # the other pieces are needed only as keys and values
            [x] = op("Gather", x, "wanted", axis=1)
        times = partial(dense, by_row=apart and is_last)
        attended = fused(
            "MultiHeadAttention", times(x, f"qkv{layer}", slice(info.width)), keys, values, num_heads=info.heads
        )
        x = add_norm(times(attended, f"mix{layer}"), x, f"mix_norm{layer}")
        x = add_norm(times(fused("Gelu", times(x, f"up{layer}")), f"down{layer}"), x, f"down_norm{layer}")
    if "head" in weights:
        [x] = op("MatMul", x, constant(weights["head"]))

    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in ("ids", "positions")]
    rows = 1 if "pieces" in weights else "rows"
    if "pieces" not in weights:
        inputs[0] = helper.make_tensor_value_info("pieces", TensorProto.FLOAT, [rows, "n", info.width])
    inputs.append(helper.make_tensor_value_info("wanted", TensorProto.INT64, ["k"]))
    output = helper.make_tensor_value_info(x, TensorProto.FLOAT, [rows, "k", info.width])
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    graph = helper.make_graph(nodes, "encoder", inputs, [output], tensors)
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()
