"""Opening a network for onnxruntime."""

from pathlib import Path

import onnxruntime


def open_network(path: Path) -> onnxruntime.InferenceSession:
    """On one thread: a sentence is too small to share out, and the window needs a core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
