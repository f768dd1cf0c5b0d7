"""The only importer of MediaPipe: its models as plain functions of a picture."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from mediapipe.python.solutions import face_detection
from numpy.typing import NDArray

from robot_app.perception.frame import Image

NEAR_INPUT_PX = 128
FAR_INPUT_PX = 192


@dataclass(frozen=True, eq=False)
class Detection:
    score: float
    centre: NDArray[np.float64]
    size: float
    points: NDArray[np.float64]
    """The eye on the picture's left, the other eye, nose, mouth, and the ears in the same order."""

    def mapped(self, affine: NDArray[np.float64]) -> "Detection":
        linear, shift = affine[:, :2], affine[:, 2]
        scale = float(np.hypot(*linear[0]))
        return Detection(
            self.score, linear @ self.centre + shift, self.size * scale, self.points @ linear.T + shift
        )


class FaceDetector:
    """`far` is the full-range model, for small faces; otherwise the short-range one, at a third of the cost."""

    def __init__(self, *, far: bool, min_score: float) -> None:
        self.input_px = FAR_INPUT_PX if far else NEAR_INPUT_PX
        with _native_logging_hidden():
            self._graph = face_detection.FaceDetection(min_score, model_selection=int(far))
            self.detect(np.zeros((self.input_px, self.input_px, 3), np.uint8))

    def detect(self, square_rgb: Image) -> list[Detection]:
        """Coordinates are pixels, with whole numbers at pixel centres."""
        side = len(square_rgb)
        found = []
        for face in self._graph.process(square_rgb).detections or ():
            box = face.location_data.relative_bounding_box
            centre = np.array([box.xmin + box.width / 2, box.ymin + box.height / 2])
            points = np.array([(point.x, point.y) for point in face.location_data.relative_keypoints])
            found.append(Detection(face.score[0], centre * side - 0.5, box.width * side, points * side - 0.5))
        return found


@contextmanager
def _native_logging_hidden() -> Iterator[None]:
    """MediaPipe's C++ prints warnings that no setting silences while a graph starts."""
    sys.stderr.flush()
    original = os.dup(2)
    with Path(os.devnull).open("w") as sink:
        os.dup2(sink.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
