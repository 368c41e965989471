"""Thinc's matrix products in ONNX Runtime, which is up to three times as fast as BLIS.

OpenBLAS is as fast, but rounds a row by its position in the batch.
"""

from functools import reduce
from typing import Any

import numpy as np
from thinc.api import NumpyOps

from graphwsd.onnx_runtime import onnx_session


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _message(*fields: tuple[int, int | bytes]) -> bytes:
    """Numbered fields as a Protocol Buffers message."""
    return b"".join(
        _varint(number << 3) + _varint(value)
        if isinstance(value, int)
        else _varint(number << 3 | 2) + _varint(len(value)) + value
        for number, value in fields
    )


def _product_graph(weights: np.ndarray) -> bytes:
    """The ONNX model of y = x @ weights, by the field numbers of onnx.proto.

    The `onnx` package takes 0.4 s to import, and a whole `tag` command on one sentence takes 1.4 s.
    """
    floats = _message((1, _message((1, 1))))  # the type of a float32 tensor of any shape
    x, y = (_message((1, name), (2, floats)) for name in (b"x", b"y"))
    w = _message(*((1, size) for size in weights.shape), (2, 1), (8, b"w"), (9, weights.astype("<f4").tobytes()))
    node = _message((1, b"x"), (1, b"w"), (2, b"y"), (4, b"MatMul"))
    graph = _message((1, node), (2, b"product"), (5, w), (11, x), (12, y))
    return _message((1, 8), (7, graph), (8, _message((2, 17))))  # IR version 8, operator set 17


class InferenceOps(NumpyOps):
    """For a model that only predicts. No row of a result depends on the other rows."""

    def __init__(self) -> None:
        super().__init__()
        self._products: dict[int, tuple[Any, np.ndarray]] = {}  # by the weights' address, which lasts as they are kept

    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        """`y` is a layer's weights, which never change. `out` is contiguous float32."""
        rows, weights = np.ascontiguousarray(x.T if trans1 else x), y.T if trans2 else y
        if (address := y.ctypes.data) not in self._products:
            self._products[address] = onnx_session(_product_graph(weights)), y
        # Results go to NumPy's memory. The runtime's arena keeps its peak, and without it the heap fragments.
        out = np.empty((len(rows), weights.shape[1]), np.float32) if out is None else out
        session, _ = self._products[address]
        binding = session.io_binding()
        binding.bind_cpu_input("x", rows)
        binding.bind_output("y", "cpu", 0, np.float32, out.shape, out.ctypes.data)
        session.run_with_iobinding(binding)
        return out

    def maxout(self, X: Any) -> Any:
        """Without the winners' places, which only training needs."""
        return reduce(np.maximum, np.moveaxis(X, -1, 0)), None
