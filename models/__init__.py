"""Networks, and their training, evaluation and export."""

import robot_app  # noqa: F401  (switches onnxruntime's telemetry off)
