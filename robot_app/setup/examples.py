"""Films short labelled clips, from which `models train` learns a new gesture."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from robot_app.config import Config
from robot_app.errors import UserError
from robot_app.files.media import VideoWriter
from robot_app.files.names import unused
from robot_app.link.address import Address
from robot_app.link.takeover import AWARENESS
from robot_app.link.visit import visit
from robot_app.perception.frame import Frame
from robot_app.recording.folders import PRIVATE
from robot_app.signals import stop_requests

GET_READY_S = 2.0

Film = Callable[[float], Iterator[Frame]]


@contextmanager
def robot_camera(address: Address, config: Config) -> Iterator[Film]:
    with visit(address) as guest:
        guest.takeover.set(guest.robot, AWARENESS)
        yield lambda duration_s: guest.frames(config.camera, duration_s)


@contextmanager
def webcam(index: int) -> Iterator[Film]:
    capture = cv2.VideoCapture(index)

    def film(duration_s: float) -> Iterator[Frame]:
        end_t = time.monotonic() + duration_s
        while time.monotonic() < end_t and (read := capture.read())[0]:
            yield Frame(time.monotonic(), np.asarray(cv2.cvtColor(read[1], cv2.COLOR_BGR2RGB), np.uint8))

    try:
        yield film
    finally:
        capture.release()


def film_examples(film: Film, folder: Path, count: int, clip_s: float) -> None:
    with stop_requests() as stop:
        for number in range(1, count + 1):
            print(f"Example {number} of {count}: get ready...", flush=True)
            frames: list[Frame] = []
            start_t = None
            for frame in film(GET_READY_S + clip_s):
                if stop:
                    return
                start_t = start_t or frame.t + GET_READY_S
                if frame.t >= start_t:
                    if not frames:
                        print("  Now!\a", flush=True)
                    frames.append(frame)
            if not frames:
                raise UserError("The camera gives no pictures.", "Check that nothing else is using it.")
            folder.parent.mkdir(PRIVATE, parents=True, exist_ok=True)
            folder.mkdir(PRIVATE, exist_ok=True)
            with VideoWriter(path := unused(folder / "example.mp4")) as video:
                for frame in frames:
                    video.write(frame.t - frames[0].t, frame.rgb)
            print(f"  Saved {path}")
