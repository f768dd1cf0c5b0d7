"""What the manager knows of the partner."""

from dataclasses import dataclass, field

from robot_app.labels import UNSURE
from robot_app.messages import events


@dataclass
class World:
    present: bool = False
    left_t: float | None = None
    """When the partner left, until they are seen, heard or felt again."""
    expression: str = UNSURE
    states: dict[tuple[str, str], float] = field(default_factory=dict)
    """Each ("expression" or "cue", name) that holds, and since when."""
    arms: events.ArmsMoved | None = None
    direction_rad: tuple[float, float] | None = None
    force_n: float | None = None
    peak_n: float = 0.0
    """Of the last press."""
    troubles: set[str] = field(default_factory=set)

    @property
    def in_sight(self) -> bool:
        return self.present and "camera" not in self.troubles

    def forget(self) -> None:
        self.present, self.expression, self.states = False, UNSURE, {}
        self.arms = self.direction_rad = None
        self.left_t = None

    def update(self, event: events.Event) -> None:
        match event:
            case events.PartnerMoved():
                self.direction_rad = (event.yaw_rad, event.pitch_rad)
            case events.ArmsMoved():
                self.arms = event
            case events.PartnerArrived():
                self.forget()
                self.present, self.states = True, {("cue", "face"): event.t}
            case events.PartnerLeft():
                self.forget()
                self.left_t = event.t
            case events.ExpressionChanged():
                self.expression = event.expression
                self._replace("expression", (event.expression,), event.t - event.age_s)
            case events.CuesChanged():
                self._replace(
                    "cue", (*event.cues, "face") if self.present else event.cues, event.t - event.age_s
                )
            case events.ForceRead():
                self.force_n = event.force_n
            case events.SessionStarted():
                self.force_n = None
            case events.Pressed():
                self.peak_n, self.left_t = event.peak_n, None
            case events.Touched() | events.SpeechHeard(phrase=str()) | events.OperatorActed(action="answer"):
                self.left_t = None

    def _replace(self, kind: str, names: tuple[str, ...], since_t: float) -> None:
        others = {key: t for key, t in self.states.items() if key[0] != kind}
        self.states = others | {(kind, name): self.states.get((kind, name), since_t) for name in names}
