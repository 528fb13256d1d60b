"""What libraries and other systems do by default, and Sayward must not."""

import os
import subprocess
import sys


def python(*arguments, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=inherited | environment, capture_output=True, check=True, timeout=120).stdout


def test_onnx_runtime_is_told_not_to_report_before_it_is_imported():
    script = "import os, sys, sayward; print('onnxruntime' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY'])"
    assert python("-c", script).split() == [b"False", b"1"]
