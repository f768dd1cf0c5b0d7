"""Each expression as the positions of a face's muscles. 0 is at rest and 1 is a clear, natural extreme."""

from dataclasses import astuple, dataclass, replace

from robot_app.labels import Expression
from simulator.people.gestures import mix


@dataclass(frozen=True)
class Muscles:
    inner_brow_up: float = 0.0
    outer_brow_up: float = 0.0
    frown: float = 0.0
    eyes_wide: float = 0.0
    """-1 is shut."""
    cheeks_up: float = 0.0
    smile: float = 0.0
    """Below 0, the corners go down."""
    mouth_wide: float = 0.0
    mouth_open: float = 0.0
    upper_lip_up: float = 0.0
    sneer: float = 0.0
    """Lifts one corner only."""

    def blinking(self) -> "Muscles":
        return replace(self, eyes_wide=-1.0)


MUSCLES: dict[Expression, Muscles] = {
    "neutral": Muscles(eyes_wide=-0.08, smile=0.1, mouth_wide=0.15),
    "happiness": Muscles(0.15, 0.15, 0, -0.1, cheeks_up=1, smile=1, mouth_wide=1, mouth_open=0.5),
    "surprise": Muscles(1, 1, 0, 1, mouth_wide=-0.6, mouth_open=1),
    "sadness": Muscles(1, -0.6, 0.4, -0.4, cheeks_up=0.6, smile=-1.1, mouth_wide=0.4),
    "anger": Muscles(
        -1, 0.5, 1, 0.1, cheeks_up=0.5, smile=-0.3, mouth_wide=0.6, mouth_open=0.7, upper_lip_up=0.8
    ),
    "disgust": Muscles(-0.7, -0.4, 1, -0.5, cheeks_up=1, smile=-0.7, mouth_open=0.15, upper_lip_up=1),
    "fear": Muscles(1, 0.3, 0.6, 1, smile=-0.6, mouth_wide=0.8, mouth_open=0.5),
    "contempt": Muscles(0, 0, 0, -0.25, sneer=1),
}


def between(start: Expression, end: Expression, share: float) -> Muscles:
    pairs = zip(astuple(MUSCLES[start]), astuple(MUSCLES[end]), strict=True)
    return Muscles(*(mix(a, b, share) for a, b in pairs))
