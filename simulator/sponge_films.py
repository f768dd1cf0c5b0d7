"""Films the drawn sponge with its true forces: `python -m simulator.sponge_films FOLDER`."""

import csv
import random
from pathlib import Path
from typing import Annotated, get_args

import cv2
import numpy as np
import typer

from robot_app.errors import exit_on_user_error
from robot_app.files.media import VideoWriter
from simulator.cameras.shot import FIELDS_OF_VIEW_RAD, Shot
from simulator.drawing.scene import draw
from simulator.people.pressing import Pressing
from simulator.scenario import HARDEST_PRESS_N, Look

SIZE_PX = (320, 240)
FPS = 15
PRESSES = 6
PRESS_EVERY_S = 2.0


def film(folder: Path, count: Annotated[int, typer.Option(min=1, help="How many recordings.")] = 15) -> None:
    """Write NAME.mp4 and NAME.csv as the bottom camera would see presses, for `models train force`."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        _film_one(folder / f"sponge_{number:02}", random.Random(number))


def _film_one(stem: Path, dice: random.Random) -> None:
    yaw_rad, pitch_rad = (dice.uniform(-0.015, 0.015) for _ in range(2))
    view_rad, look = dice.choice(list(FIELDS_OF_VIEW_RAD.values())), dice.choice(get_args(Look))
    peaks_n = [0.0, *(HARDEST_PRESS_N * dice.random() ** 1.5 for _ in range(PRESSES - 1))]
    presses = [
        Pressing(n, PRESS_EVERY_S * i + dice.uniform(0.1, 0.3), 0.3, look) for i, n in enumerate(peaks_n)
    ]
    with (
        VideoWriter(stem.with_suffix(".mp4")) as video,
        stem.with_suffix(".csv").open("x", newline="") as file,
    ):
        table = csv.writer(file)
        table.writerow(["frame", "force_n"])
        for frame in range(round(PRESSES * PRESS_EVERY_S * FPS)):
            t = frame / FPS
            squeeze = presses[int(t / PRESS_EVERY_S)].squeeze(t)
            bgr = draw(Shot(SIZE_PX, t, (), yaw_rad, pitch_rad, "CameraBottom", view_rad, squeeze))
            video.write(t, np.asarray(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB), np.uint8))
            table.writerow([frame, round(squeeze.force_n, 3)])


if __name__ == "__main__":
    with exit_on_user_error():
        typer.run(film)
