"""The colours and build of each person who can be drawn."""

from dataclasses import dataclass

from simulator.scenario import Look

Bgr = tuple[float, float, float]


@dataclass(frozen=True)
class Appearance:
    skin: Bgr
    hair: Bgr
    iris: Bgr
    lips: Bgr
    shirt: Bgr
    trousers: Bgr
    long_hair: bool
    head_width_m: float = 0.17
    body_scale: float = 0.9


APPEARANCES: dict[Look, Appearance] = {
    "mia": Appearance(
        skin=(168, 196, 238),
        hair=(38, 58, 98),
        iris=(40, 68, 104),
        lips=(122, 126, 206),
        shirt=(150, 140, 36),
        trousers=(110, 72, 50),
        long_hair=True,
    ),
    "sam": Appearance(
        skin=(108, 146, 196),
        hair=(28, 30, 38),
        iris=(26, 40, 62),
        lips=(88, 96, 164),
        shirt=(60, 176, 240),
        trousers=(84, 78, 74),
        long_hair=False,
    ),
    "adult": Appearance(
        skin=(146, 178, 222),
        hair=(70, 74, 84),
        iris=(84, 78, 56),
        lips=(116, 120, 188),
        shirt=(128, 84, 124),
        trousers=(62, 56, 54),
        long_hair=False,
        head_width_m=0.18,
        body_scale=1.35,
    ),
}


def darker(color: Bgr, factor: float) -> Bgr:
    blue, green, red = color
    return blue * factor, green * factor, red * factor
