"""Browse the web by voice."""

import os

# Once imported, ONNX Runtime reports to Microsoft under a lasting device id, and only this stops all of it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
