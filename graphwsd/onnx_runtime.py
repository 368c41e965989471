"""ONNX Runtime, as the parser and the encoder use it: one thread, and no telemetry."""

import os
from typing import Any


def onnx_session(graph: bytes) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or the import stores a device id in the user's cache
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Our graphs are fused already, and the runtime's SkipLayerNormalization is slower than its two parts.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
