"""Past sessions for the console. These run in another process, so that reading one never slows the robot."""

import base64
import bisect
from functools import lru_cache
from pathlib import Path

from robot_app.recording import layout
from robot_app.recording.reader import read_recording
from robot_app.reports.page import session_page

PICTURE_EVERY_S = 0.25


def review_page(folder: Path) -> str:
    return session_page(
        folder, pictures=any(layout.media_file(file).exists() for file in layout.log_files(folder))
    )


def picture_at(folder: Path, t: float) -> bytes | None:
    times, pictures = _pictures(folder, sum(file.stat().st_size for file in folder.glob("*.mcap")))
    index = bisect.bisect(times, t) - 1
    return pictures[index] if index >= 0 and t - times[index] < 1 else None


@lru_cache(maxsize=1)
def _pictures(folder: Path, size: int) -> tuple[list[float], list[bytes]]:
    """`size` makes a session that is still growing be read again."""
    times: list[float] = []
    pictures = []
    for stored in read_recording(folder, ()).media(layout.FRAMES):
        if not times or stored["t"] - times[-1] >= PICTURE_EVERY_S:
            times.append(stored["t"])
            pictures.append(base64.b64decode(stored["data"]))
    return times, pictures
