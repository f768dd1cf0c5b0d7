"""The robot's latest state, for the link itself and for viewers."""

from dataclasses import dataclass, field

UPRIGHT_FAMILIES = ("Standing", "Crouching", "Sitting", "SittingOnChair")


@dataclass
class RobotStatus:
    connected: bool = False
    angles_rad: dict[str, float] = field(default_factory=dict)
    posture_family: str = "Unknown"
    battery_percent: int | None = None
    hottest_c: float | None = None
    volume_percent: int | None = None
    motors_wanted: bool = True
    fallen: bool = False
    can_play_child: bool = False
