"""Watches posture, battery and heat, and reports each trouble once."""

import time
from collections.abc import Callable

from robot_app.body import nao
from robot_app.link.connection import Connection
from robot_app.link.status import UPRIGHT_FAMILIES, RobotStatus
from robot_app.messages import events

LOW_BATTERY_PERCENT = 15
HOT_C = 70
RECOVERY_MARGIN = 5
FALL_LASTS_S = 3.0
"""The posture is reported about once a second, so it still reads upright as the robot falls."""
DOWN_FAMILIES = ("LyingBack", "LyingBelly", "LyingLeft", "LyingRight", "Back", "Belly", "Left", "Right")

_TEMPERATURE_KEYS = [f"Device/SubDeviceList/{joint}/Temperature/Sensor/Value" for joint in nao().joints]


def read_health(robot: Connection, status: RobotStatus, timeout_s: float) -> None:
    def read(service: str, method: str, *args: object) -> object:
        return robot.attempt(service, method, *args, timeout_s=timeout_s)

    status.posture_family = str(read("ALRobotPosture", "getPostureFamily") or "Unknown")
    battery, volume = read("ALBattery", "getBatteryCharge"), read("ALAudioDevice", "getOutputVolume")
    status.battery_percent = battery if isinstance(battery, int) else None
    status.volume_percent = volume if isinstance(volume, int) else None
    temperatures = read("ALMemory", "getListData", _TEMPERATURE_KEYS)
    known_c = (
        [c for c in temperatures if isinstance(c, int | float)] if isinstance(temperatures, list) else []
    )
    status.hottest_c = max(known_c, default=None)


class Health:
    """Outlives a connection: a robot that fell is still down after the link returns."""

    def __init__(self, status: RobotStatus, emit: Callable[[events.Event], None]) -> None:
        self._status = status
        self._emit = emit
        self._fell_t = -FALL_LASTS_S
        self.troubles: dict[events.Trouble, str] = {}

    def fall(self) -> None:
        self._fell_t = time.monotonic()
        self._status.fallen, self._status.motors_wanted = True, False
        self._report("fall", found=True)

    def judge(self) -> None:
        status = self._status
        if status.posture_family in DOWN_FAMILIES:
            self.fall()
        elif status.posture_family in UPRIGHT_FAMILIES and time.monotonic() - self._fell_t > FALL_LASTS_S:
            status.fallen = False
            self._report("fall", found=False)
        if (percent := status.battery_percent) is not None:
            limit = LOW_BATTERY_PERCENT + RECOVERY_MARGIN * ("battery" in self.troubles)
            self._report("battery", f"It is at {percent}%.", found=percent <= limit)
        if (hottest_c := status.hottest_c) is not None:
            limit = HOT_C - RECOVERY_MARGIN * ("heat" in self.troubles)
            self._report("heat", f"The hottest is at {hottest_c:.0f} °C.", found=hottest_c >= limit)

    def _report(self, trouble: events.Trouble, detail: str = "", *, found: bool) -> None:
        if found and trouble not in self.troubles:
            self.troubles[trouble] = detail
            self._emit(events.TroubleFound(time.monotonic(), trouble, detail))
        elif not found and self.troubles.pop(trouble, None) is not None:
            self._emit(events.TroubleEnded(time.monotonic(), trouble))
