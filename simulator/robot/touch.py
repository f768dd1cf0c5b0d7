"""The touch sensors, bumpers and chest button."""

import asyncio
from typing import NamedTuple

from simulator.options import Naoqi
from simulator.robot.memory import Memory
from simulator.scenario import Touchable


class _Sensor(NamedTuple):
    event: str
    device: str
    body_part: str


_SENSORS: dict[Touchable, _Sensor] = {
    "head": _Sensor("MiddleTactilTouched", "Head/Touch/Middle", "Head"),
    "left_hand": _Sensor("HandLeftBackTouched", "LHand/Touch/Back", "LArm"),
    "right_hand": _Sensor("HandRightBackTouched", "RHand/Touch/Back", "RArm"),
    "left_foot": _Sensor("LeftBumperPressed", "LFoot/Bumper/Left", "LFoot"),
    "right_foot": _Sensor("RightBumperPressed", "RFoot/Bumper/Right", "RFoot"),
    "chest": _Sensor("ChestButtonPressed", "ChestBoard/Button", "ChestBoard"),
}
_NEVER_TOUCHED = (
    _Sensor("FrontTactilTouched", "Head/Touch/Front", "Head"),
    _Sensor("RearTactilTouched", "Head/Touch/Rear", "Head"),
    _Sensor("HandLeftLeftTouched", "LHand/Touch/Left", "LArm"),
    _Sensor("HandLeftRightTouched", "LHand/Touch/Right", "LArm"),
    _Sensor("HandRightLeftTouched", "RHand/Touch/Left", "RArm"),
    _Sensor("HandRightRightTouched", "RHand/Touch/Right", "RArm"),
    _Sensor("LeftBumperPressed", "LFoot/Bumper/Right", "LFoot"),
    _Sensor("RightBumperPressed", "RFoot/Bumper/Left", "RFoot"),
)


def add_touch_sensors(memory: Memory, naoqi: Naoqi) -> None:
    memory.declare("TouchChanged")
    for sensor in *_SENSORS.values(), *_NEVER_TOUCHED:
        memory.insert(_device_key(sensor), 0.0)
        if sensor is not _SENSORS["chest"] or naoqi is Naoqi.V2_1:  # On 2.8 the first press creates it.
            memory.declare(sensor.event, 0.0)


async def press(memory: Memory, place: Touchable, for_s: float) -> None:
    _report(memory, _SENSORS[place], pressed=True)
    await asyncio.sleep(for_s)
    _report(memory, _SENSORS[place], pressed=False)


def _report(memory: Memory, sensor: _Sensor, pressed: bool) -> None:
    memory.insert(_device_key(sensor), float(pressed))
    memory.raise_event(sensor.event, float(pressed))
    memory.raise_event("TouchChanged", [[sensor.body_part, pressed], [sensor.device, pressed]])


def _device_key(sensor: _Sensor) -> str:
    return f"Device/SubDeviceList/{sensor.device}/Sensor/Value"
