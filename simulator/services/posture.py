"""ALRobotPosture."""

from robot_app.body import nao
from simulator.options import Naoqi
from simulator.robot.posture import LEGS, POSTURES, posture_angles_rad
from simulator.services.service import Module, accepted, modelled
from simulator.services.values import one_of, speed_fraction, within


class ALRobotPosture(Module):
    @modelled
    async def goToPosture(self, postureName: str, maxSpeedFraction: float) -> bool:
        """Stiffens the body, and takes as long as a V5. On 2.8 it returns True even if interrupted."""
        arrived = await self._robot.posture.go_to(postureName, speed_fraction(maxSpeedFraction))
        return arrived or self._robot.naoqi is not Naoqi.V2_1

    @modelled
    async def applyPosture(self, postureName: str, maxSpeedFraction: float) -> bool:
        """Sets the joints directly. The robot does not topple."""
        angles_rad = posture_angles_rad(one_of(postureName, POSTURES, "a posture"))
        await self._robot.joints.move_to(angles_rad, speed_fraction(maxSpeedFraction))
        return self._robot.posture.name() == postureName

    @modelled
    def stopMove(self) -> None:
        if not self._robot.joints.are_free(LEGS):
            self._robot.joints.kill(nao().joints)

    @modelled
    def getPosture(self) -> str:
        """Judged by the legs."""
        return self._robot.posture.name()

    @modelled
    def getPostureFamily(self) -> str:
        return self._robot.posture.family()

    @modelled
    def getPostureList(self) -> list[str]:
        return sorted(POSTURES)

    @modelled
    def getPostureFamilyList(self) -> list[str]:
        crouching = [] if self._robot.naoqi is Naoqi.V2_1 else ["Crouching"]
        return [*crouching, "LyingBack", "LyingBelly", "Sitting", "SittingOnChair", "Standing", "Unknown"]

    @accepted
    def setMaxTryNumber(self, tries: int) -> None:
        within(tries, 1, 1000, "The number of tries")
