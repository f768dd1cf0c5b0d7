"""The kinds of robot and network that can be simulated."""

from enum import StrEnum


class Naoqi(StrEnum):
    V2_1 = "2.1"
    V2_8 = "2.8"
    VIRTUAL = "virtual"
    """Choregraphe's virtual robot: desktop NAOqi 2.8, without hardware."""


class Link(StrEnum):
    ETHERNET = "ethernet"
    WIFI = "wifi"


EVERY_NAOQI = frozenset(Naoqi)
HARDWARE = frozenset({Naoqi.V2_1, Naoqi.V2_8})
SINCE_2_8 = frozenset({Naoqi.V2_8, Naoqi.VIRTUAL})
ONLY_2_1 = frozenset({Naoqi.V2_1})
