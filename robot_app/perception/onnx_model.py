"""Runs one of our exported networks."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from robot_app.errors import UserError


class OnnxModel:
    def __init__(self, path: Path, kind: str, required: tuple[str, ...]) -> None:
        """`required` names the metadata by which a model of this `kind` is known."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a pool only fights the camera and the browser for cores
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
            stored = self._session.get_modelmeta().custom_metadata_map
            self.metadata: dict[str, Any] = {key: json.loads(stored[key]) for key in required}
        except Exception as error:  # onnxruntime's errors share no narrower base
            remedy = f"Export one with: python -m models train {kind}"
            raise UserError(f"{path} is not a readable {kind} model.", remedy) from error

    def run(self, batch: NDArray[np.float32]) -> NDArray[np.float32]:
        return self.run_with({"input": batch})[0]

    def run_with(self, inputs: dict[str, NDArray[np.float32]]) -> list[NDArray[np.float32]]:
        """For a network with several inputs or outputs."""
        outputs: list[NDArray[np.float32]] = self._session.run(None, inputs)
        return outputs
