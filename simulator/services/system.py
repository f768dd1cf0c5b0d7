"""ALSystem and ALBattery."""

from simulator.options import HARDWARE
from simulator.services.service import Module, modelled


class ALSystem(Module):
    present_on = HARDWARE

    @modelled
    def systemVersion(self) -> str:
        return self.version()

    @modelled
    def robotName(self) -> str:
        return "simulated-nao"


class ALBattery(Module):
    present_on = HARDWARE

    @modelled
    def getBatteryCharge(self) -> int:
        """It changes only by a fault."""
        return self._robot.health.battery_percent
