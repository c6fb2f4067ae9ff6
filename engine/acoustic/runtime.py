"""Opening a network for onnxruntime."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray


def open_network(
    path: Path, weights: Mapping[str, NDArray[np.generic]] | None = None
) -> onnxruntime.InferenceSession:
    """On one thread: a sentence is too small to share out, and the window needs a core.

    `weights` are those that the graph names but does not hold.
    """
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it holds on to memory, and gains no time
    options.log_severity_level = 3
    values = {
        name: onnxruntime.OrtValue.ortvalue_from_numpy(array) for name, array in (weights or {}).items()
    }
    if values:
        options.add_external_initializers(list(values), list(values.values()))
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
