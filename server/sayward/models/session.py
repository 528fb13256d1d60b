"""Opens ONNX models with settings that suit short, bursty work beside a browser."""

import os
from pathlib import Path

import onnxruntime

# Past four threads, the small matrices of a short utterance gain nothing.
DEFAULT_THREADS = min(4, os.cpu_count() or 1)


def open_session(path: Path, threads: int = DEFAULT_THREADS) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # An arena would keep the memory of the longest utterance for ever.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    # Otherwise one model's idle threads spin on the cores that the next model needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
