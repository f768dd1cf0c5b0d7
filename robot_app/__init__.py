"""Sessions between a NAO robot and children."""

import os

__version__ = "0.1.0"

# onnxruntime reports usage unless this is set before its first import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
