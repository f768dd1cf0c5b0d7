"""Where pictures come from: the drawn room, an image, a video or a webcam."""

import os
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
from cv2.typing import MatLike

from robot_app.errors import UserError
from simulator.cameras.shot import Shot
from simulator.drawing.scene import draw
from simulator.options import Naoqi

_SEEK_BEYOND_S = 2.0  # Further ahead than this, seeking is quicker than decoding every frame.


class Source(Protocol):
    def frame_bgr(self, shot: Shot) -> MatLike: ...
    def close(self) -> None: ...


def open_source(camera: str | None, naoqi: Naoqi) -> Source:
    # The libraries' own complaints would bury our one message.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.setLogLevel(0)
    if camera is None:
        return Still(np.full((480, 640, 3), 128, np.uint8)) if naoqi is Naoqi.VIRTUAL else Drawing()
    if camera.startswith("webcam:"):
        return Webcam(camera.removeprefix("webcam:"))
    path = Path(camera)
    if not path.is_file():
        raise UserError(f"There is no file {path}.", "Give --camera a video, an image, or webcam:0.")
    if cv2.haveImageReader(camera) and (image_bgr := cv2.imread(camera)) is not None:
        return Still(image_bgr)
    return Video(path)


class Drawing:
    def frame_bgr(self, shot: Shot) -> MatLike:
        return draw(shot)

    def close(self) -> None:
        """A drawing holds nothing open."""


class Still:
    def __init__(self, image_bgr: MatLike) -> None:
        self._image_bgr = image_bgr
        self._fitted_bgr: dict[tuple[int, int], MatLike] = {}

    def frame_bgr(self, shot: Shot) -> MatLike:
        if shot.size_px not in self._fitted_bgr:
            self._fitted_bgr[shot.size_px] = letterbox(self._image_bgr, shot.size_px)
        return self._fitted_bgr[shot.size_px]

    def close(self) -> None:
        self._fitted_bgr.clear()


class Video:
    """Plays by the scenario's clock and loops, skipping the frames that nobody asked for."""

    def __init__(self, path: Path) -> None:
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        readable, self._frame_bgr = self._capture.read()
        if not readable:
            raise UserError(f"Cannot read {path} as a video or an image.", "Try an MP4, JPEG or PNG file.")
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._fps = fps if 0 < fps <= 240 else 25.0
        # Headers can lie or be silent: the true length is learnt on reaching the end.
        stated_count = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._frame_count = int(stated_count) if stated_count >= 1 else 1 << 31
        self._index = 0

    def frame_bgr(self, shot: Shot) -> MatLike:
        wanted = int(shot.time_s * self._fps) % self._frame_count
        if wanted != self._index:
            self._advance_to(wanted)
        return letterbox(self._frame_bgr, shot.size_px)

    def close(self) -> None:
        self._capture.release()

    def _advance_to(self, wanted: int) -> None:
        if not 0 < wanted - self._index <= _SEEK_BEYOND_S * self._fps:
            self._capture.set(cv2.CAP_PROP_POS_FRAMES, wanted)
            self._index = wanted - 1
        while self._index < wanted:
            if not self._capture.grab():
                self._frame_count = max(1, self._index + 1)
                self._index = self._frame_count  # Past the end, so the next request seeks.
                return
            self._index += 1
        decoded, frame_bgr = self._capture.retrieve()
        if decoded:
            self._frame_bgr = frame_bgr


class Webcam:
    def __init__(self, number: str) -> None:
        if not number.isdecimal():
            raise UserError(f"'webcam:{number}' names no camera.", "Use a number, as in webcam:0.")
        self._capture = cv2.VideoCapture(int(number))
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)  # A queue of frames would show the past.
        readable, self._frame_bgr = self._capture.read()
        if not readable:
            remedy = "Check that it is plugged in and that no other program uses it, or try another number."
            raise UserError(f"Cannot open webcam {number}.", remedy)

    def frame_bgr(self, shot: Shot) -> MatLike:
        readable, frame_bgr = self._capture.read()
        if readable:
            self._frame_bgr = frame_bgr
        return letterbox(self._frame_bgr, shot.size_px)

    def close(self) -> None:
        self._capture.release()


def letterbox(frame_bgr: MatLike, size_px: tuple[int, int]) -> MatLike:
    """Fits a picture into this width and height without stretching it."""
    width, height = size_px
    scale = min(width / frame_bgr.shape[1], height / frame_bgr.shape[0])
    fitted_width, fitted_height = (max(1, round(side * scale)) for side in frame_bgr.shape[1::-1])
    method = cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
    left, top = (width - fitted_width) // 2, (height - fitted_height) // 2
    boxed = np.zeros((height, width, 3), np.uint8)
    boxed[top : top + fitted_height, left : left + fitted_width] = cv2.resize(
        frame_bgr, (fitted_width, fitted_height), interpolation=method
    )
    return boxed
