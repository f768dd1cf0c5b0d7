"""Installed behaviors, among them the stock animations. Their names are NAO's; their moves are stand-ins."""

import asyncio
from collections.abc import Mapping

from simulator.refusal import Refusal
from simulator.robot.curves import Key
from simulator.robot.joints import Joints, Keyframes
from simulator.robot.memory import Memory
from simulator.robot.posture import Posture
from simulator.tasks import Tasks

ANIMATION_S = 2.0

# Each family's numbers, its tags, and the joint that its stand-in swings, with the swing in radians.
_GESTURES = {
    "BowShort": ((1,), ("bow",), "HeadPitch", 0.4),
    "Enthusiastic": ((4, 5), ("happy", "enthusiastic"), "LShoulderPitch", -1.2),
    "Explain": ((*range(1, 9), 10, 11), ("explain", "present", "clear"), "RShoulderPitch", -0.5),
    "Hey": ((1, 6), ("hello", "hey", "hi", "call"), "RShoulderPitch", -1.8),
    "IDontKnow": ((1, 2), ("not know", "unknown"), "LShoulderRoll", 0.4),
    "Me": ((1, 2), ("me", "I", "my"), "RElbowRoll", 0.6),
    "No": ((3, 8, 9), ("no", "negative", "reject"), "HeadYaw", 0.4),
    "Please": ((1,), ("please", "beg"), "LShoulderPitch", -0.6),
    "Yes": ((1, 2, 3), ("yes", "ok", "affirmative"), "HeadPitch", 0.25),
    "YouKnowWhat": ((1, 5), (), "RShoulderPitch", -0.7),
    "You": ((1, 4), ("you", "show", "indicate"), "RShoulderPitch", -1.0),
}
_BODY_TALK = (("body language",), "LShoulderPitch", -0.3)
_ANIMATIONS: dict[str, tuple[tuple[str, ...], str, float]] = {
    **{
        f"animations/Stand/Gestures/{family}_{number}": (tags, joint, swing_rad)
        for family, (numbers, tags, joint, swing_rad) in _GESTURES.items()
        for number in numbers
    },
    **{f"animations/Stand/BodyTalk/BodyTalk_{number}": _BODY_TALK for number in range(1, 23)},
    **{f"animations/Sit/BodyTalk/BodyTalk_{number}": _BODY_TALK for number in range(1, 13)},
}
_FOLDERS = {"Standing": "Stand", "Sitting": "Sit"}


class Behaviors:
    def __init__(self, own_s: Mapping[str, float], memory: Memory, joints: Joints, posture: Posture) -> None:
        self.missing_prefixes: set[str] = set()
        self._own_s = own_s
        self._memory = memory
        self._joints = joints
        self._posture = posture
        self._tasks = Tasks()
        self._running: dict[str, asyncio.Task[None]] = {}

    def installed(self) -> list[str]:
        missing = tuple(self.missing_prefixes)
        return [name for name in (*_ANIMATIONS, *self._own_s) if not name.startswith(missing)]

    def running(self) -> dict[str, asyncio.Task[None]]:
        return {name: task for name, task in self._running.items() if not task.done()}

    def posture_folder(self) -> str | None:
        return _FOLDERS.get(self._posture.family())

    def fits_posture(self, name: str) -> bool:
        return name not in _ANIMATIONS or name.startswith(f"animations/{self.posture_folder()}/")

    def tags(self, name: str) -> tuple[str, ...]:
        return _ANIMATIONS[name][0] if name in _ANIMATIONS else ()

    def with_tag(self, tag: str, prefix: str = "") -> str | None:
        fitting = (name for name in self.installed() if name.startswith(prefix) and self.fits_posture(name))
        return next((name for name in fitting if tag in self.tags(name)), None)

    def start(self, name: str) -> asyncio.Task[None]:
        if name not in self.installed():
            raise Refusal(f"The behavior '{name}' is not installed.")
        if name not in self.running():
            self._running[name] = self._tasks.start(self._run(name))
        return self._running[name]

    def stop_all(self) -> None:
        self._tasks.cancel()

    async def _run(self, name: str) -> None:
        self._memory.raise_event("ALBehaviorManager/BehaviorStarted", name)
        try:
            if name in self._own_s:
                await asyncio.sleep(self._own_s[name])
            elif self.fits_posture(name):
                await self._swing(*_ANIMATIONS[name][1:])
        finally:
            self._memory.raise_event("ALBehaviorManager/BehaviorStopped", name)

    async def _swing(self, joint: str, swing_rad: float) -> None:
        def plan(start_rad: Mapping[str, float]) -> Keyframes:
            shares = (1.0, 0.6, 1.0, 0.0)
            step_s = ANIMATION_S / len(shares)
            keys = [
                Key(n * step_s, start_rad[joint] + share * swing_rad) for n, share in enumerate(shares, 1)
            ]
            return {joint: keys}

        await self._joints.play([joint], plan)
