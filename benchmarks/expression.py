"""Expression accuracy through `analyze`: `python -m benchmarks.expression DATA_ROOT [ANALYZE OPTIONS]`."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np

from benchmarks.running import RunningApp
from models import metrics
from models.expression.fer import read_fer
from robot_app.files.table import read_table
from robot_app.labels import EXPRESSIONS

Picture = Any
POSED = {"neutral": "neutral", "smiling": "happiness"}


def _analyzed(pictures: Sequence[Picture], *options: str) -> list[dict[str, Any] | None]:
    """The largest face in each."""
    with TemporaryDirectory() as name:
        for number, picture in enumerate(pictures):
            cv2.imwrite(f"{name}/{number:05}.png", picture, [cv2.IMWRITE_PNG_COMPRESSION, 0])
        app = RunningApp(Path(name), "analyze", ".", "--json", *options, *sys.argv[2:]).ends()
        return [next(iter(json.loads(line)["faces"]), None) for line in app.output.splitlines()]


def _top(face: dict[str, Any] | None) -> str | None:
    return max(face["scores"], key=face["scores"].get) if face else None


def _at_width(picture: Picture, face_px: float, wanted_px: float, size: tuple[int, int]) -> Picture:
    """The photo shrunk until its face is that wide, in the middle of a frame."""
    small = cv2.resize(
        picture, None, fx=wanted_px / face_px, fy=wanted_px / face_px, interpolation=cv2.INTER_AREA
    )
    shift = np.array(
        [[1, 0, (size[0] - small.shape[1]) // 2], [0, 1, (size[1] - small.shape[0]) // 2]], np.float64
    )
    return cv2.warpAffine(small, shift, size, borderMode=cv2.BORDER_REPLICATE)


def _conditions() -> dict[str, Callable[[Picture, float], Picture]]:
    noise = np.random.default_rng(0)

    def as_on_wifi(picture: Picture, face_px: float) -> Picture:
        yuv = cv2.cvtColor(_at_width(picture, face_px, 35, (320, 240)), cv2.COLOR_BGR2YUV_YUY2)
        return cv2.cvtColor(yuv, cv2.COLOR_YUV2BGR_YUY2)

    def side_lit(picture: Picture, face_px: float) -> Picture:
        across = (np.arange(picture.shape[1]) - picture.shape[1] / 2) / face_px
        return (picture * np.interp(across, (-0.5, 0.5), (1, 0.25))[None, :, None]).astype(np.uint8)

    def tilted(picture: Picture, face_px: float) -> Picture:
        turn = cv2.getRotationMatrix2D((picture.shape[1] / 2, picture.shape[0] / 2), 25, 1)
        return cv2.warpAffine(picture, turn, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)

    return {
        "face 36 pixels wide": lambda picture, face_px: _at_width(picture, face_px, 36, (640, 480)),
        "a quarter as bright, noise of 3 levels": lambda p, _: (
            (p / 4 + noise.normal(0, 3, p.shape)).clip(0, 255).astype(np.uint8)
        ),
        "lit from one side, 4 to 1": side_lit,
        "tilted 25 degrees": tilted,
        "320x240 YUV422, as a child at 1.2 m on Wi-Fi": as_on_wifi,
    }


def fer_plus(data: Path) -> None:
    splits = read_fer(data / "expression/fer2013", plus=True)
    test = splits.test
    faces = _analyzed(list(test.pixels), "--cropped")
    scores = np.array([[face["scores"][name] for name in EXPRESSIONS] for face in faces if face], np.float32)
    right = scores.argmax(axis=1) == test.truth()
    sure = np.array([face["expression"] != "unsure" for face in faces if face])
    figures = metrics.summary(
        metrics.confusion(test.truth(), scores.argmax(axis=1), len(EXPRESSIONS)), EXPRESSIONS
    )
    figures["calibration error"] = round(metrics.calibration_error(scores.max(axis=1), right), 4)
    figures["unsure"] = f"{1 - sure.mean():.1%} of faces; accuracy {right[sure].mean():.1%} on the rest"
    print(*(f"| FER+ PublicTest: {name} | {value} |" for name, value in figures.items()), sep="\n")


def london(data: Path) -> None:
    folder = data / "expression/london"
    rows = [row.cells for row in read_table(folder / "labels.csv", ["file"]).rows]
    people = {
        row.cells["face_id"]: row.cells for row in read_table(folder / "london_info.csv", ["face_id"]).rows
    }
    photos = [cv2.imread(str(folder / row["file"])) for row in rows]
    posed = [POSED[Path(row["file"]).parent.name] for row in rows]
    faces = _analyzed(photos)
    right = [_top(face) == label for face, label in zip(faces, posed, strict=True)]
    print(f"| London | {np.mean(right):.1%} of {len(rows)} |")
    print(
        f"| London, mistakes | {Counter(f'{p} as {_top(f)}' for f, p in zip(faces, posed, strict=True) if _top(f) != p)} |"
    )
    for column in ("face_gender", "face_eth"):
        groups = [people[row["face_id"]][column] for row in rows]
        for group in sorted(set(groups)):
            own = [hit for hit, its in zip(right, groups, strict=True) if its == group]
            print(f"| London, {group} | {sum(own)} of {len(own)} |")
    widths_px = [face["box"][2] if face else 250 for face in faces]
    for name, change in _conditions().items():
        changed = _analyzed(list(map(change, photos, widths_px)))
        accuracy = np.mean([_top(face) == label for face, label in zip(changed, posed, strict=True)])
        print(f"| London, {name} | {accuracy:.1%}; no face found in {changed.count(None)} |", flush=True)


if __name__ == "__main__":
    fer_plus(Path(sys.argv[1]))
    london(Path(sys.argv[1]))
