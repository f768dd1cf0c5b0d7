"""ALBehaviorManager and ALAnimationPlayer."""

import asyncio

from simulator.options import SINCE_2_8
from simulator.refusal import Refusal
from simulator.services.service import Module, cancellable, modelled
from simulator.tasks import completes


class ALBehaviorManager(Module):
    @modelled
    def getInstalledBehaviors(self) -> list[str]:
        """The stock animations that 2.1 and 2.8 share, and the scenario's own behaviors."""
        return self._robot.behaviors.installed()

    getBehaviorNames = getInstalledBehaviors

    @modelled
    def isBehaviorInstalled(self, name: str) -> bool:
        return name in self._robot.behaviors.installed()

    @modelled
    def preloadBehavior(self, name: str) -> bool:
        return self.isBehaviorInstalled(name)

    @modelled
    async def runBehavior(self, name: str) -> None:
        await completes(self._robot.behaviors.start(name))

    @modelled
    def startBehavior(self, name: str) -> None:
        self._robot.behaviors.start(name)

    @modelled
    async def stopBehavior(self, name: str) -> None:
        if task := self._robot.behaviors.running().get(name):
            task.cancel()
            await asyncio.wait([task])

    @modelled
    async def stopAllBehaviors(self) -> None:
        for name in self.getRunningBehaviors():
            await self.stopBehavior(name)

    @modelled
    def isBehaviorRunning(self, name: str) -> bool:
        return name in self._robot.behaviors.running()

    @modelled
    def getRunningBehaviors(self) -> list[str]:
        return list(self._robot.behaviors.running())

    @modelled
    def getDefaultBehaviors(self) -> list[str]:
        return []

    @modelled
    def getBehaviorTags(self, name: str) -> list[str]:
        return list(self._robot.behaviors.tags(name))

    @modelled
    def getBehaviorsByTag(self, tag: str) -> list[str]:
        return [name for name in self.getInstalledBehaviors() if tag in self.getBehaviorTags(name)]


class ALAnimationPlayer(Module):
    present_on = SINCE_2_8

    @cancellable
    @modelled
    async def run(self, path: str) -> None:
        """Cancelling the future stops it. An animation for another posture does nothing."""
        behaviors = self._robot.behaviors
        await completes(behaviors.start(path.replace("[posture]", behaviors.posture_folder() or "Stand")))

    @cancellable
    @modelled
    async def runTag(self, tag: str) -> None:
        path = self._robot.behaviors.with_tag(tag)
        if path is None:
            raise Refusal(f"No animation for this posture has the tag '{tag}'.")
        await self.run(path)
