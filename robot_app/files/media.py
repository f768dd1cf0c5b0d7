"""Pictures and videos on disk."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from types import TracebackType

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from robot_app.errors import UserError

Pixels = NDArray[np.uint8]

IMAGE_SUFFIXES = {".bmp", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"}
VIDEO_SUFFIXES = {".avi", ".flv", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".webm", ".wmv"}


def is_image(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES


def images_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("[!.]*") if is_image(path))


def expand_folders(paths: Iterable[Path]) -> list[Path]:
    files = []
    for path in paths:
        found = images_in(path) if path.is_dir() else [path]
        if not found:
            raise UserError(f"{path} holds no pictures.", "Name videos one by one.")
        files += found
    return files


def read_image(path: Path) -> Pixels:
    """As RGB, turned upright by its EXIF tag."""
    if not path.is_file():
        raise UserError(f"Cannot read {path}: there is no such file.", "Check the path.")
    content = np.fromfile(path, np.uint8)
    rgb = cv2.imdecode(content, cv2.IMREAD_COLOR_RGB) if content.size else None
    if rgb is None:
        raise UserError(f"Cannot read {path} as a picture.", "It may be damaged; JPEG and PNG work.")
    return np.asarray(rgb, np.uint8)


def read_video(path: Path) -> Iterator[tuple[float, Pixels]]:
    """Upright RGB frames, each with its own time from the first, as phones vary their frame rate."""
    advice = "Check that it is a video that other players open."
    start_s: float | None = None
    try:
        # An open file, so that a name is never taken for an address to fetch.
        with path.open("rb") as file, av.open(file, "r") as container:
            for stream in container.streams.video[:1]:
                for index, frame in enumerate(container.decode(stream)):
                    # AVI has no times of its own, and FFmpeg's guesses can run backwards.
                    timed = frame.pts is not None and container.format.name != "avi"
                    t = frame.time if timed else index / float(stream.guessed_rate or 25)
                    start_s = t if start_s is None else start_s
                    rgb = np.rot90(frame.to_ndarray(format="rgb24"), round(frame.rotation / 90))
                    yield t - start_s, np.ascontiguousarray(rgb, np.uint8)
    except (av.FFmpegError, OSError) as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.", advice) from error
    if start_s is None:
        raise UserError(f"{path} holds no video frames.", advice)


class VideoWriter:
    """H.264 in MP4, with each frame at its own time. The size is the first frame's unless it is given."""

    def __init__(self, path: Path, size: tuple[int, int] | None = None) -> None:
        self._file = path.open("xb")
        self._container = av.open(self._file, "w", format="mp4")
        self._stream: av.VideoStream = self._container.add_stream("libx264", options={"preset": "veryfast"})
        self._stream.codec_context.time_base = Fraction(1, 1000)
        self._size = size
        self._last_ms = -1

    def write(self, t: float, rgb: Pixels) -> None:
        if self._last_ms < 0:
            self._stream.width, self._stream.height = (
                side - side % 2 for side in self._size or rgb.shape[1::-1]
            )
        frame = av.VideoFrame.from_ndarray(rgb, format="rgb24")
        frame.time_base = Fraction(1, 1000)
        frame.pts = self._last_ms = max(self._last_ms + 1, round(t * 1000))
        self._container.mux(self._stream.encode(frame))

    def __enter__(self) -> "VideoWriter":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        with self._file, self._container:
            if self._last_ms >= 0:
                self._container.mux(self._stream.encode())
        if self._last_ms < 0:
            Path(self._file.name).unlink()
