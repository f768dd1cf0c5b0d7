from collections.abc import Iterator

import pytest

from simulator.pytest_plugin import nao, start_nao
from simulator.testing import SimulatedNao, simulated_nao

__all__ = ["nao", "start_nao"]

CALM = {"robot": {"life": "disabled", "stiffness": 1, "speech_speedup": 20, "behaviors": {"dance": 60}}}


@pytest.fixture(scope="session")
def shared_nao(tmp_path_factory: pytest.TempPathFactory) -> Iterator[SimulatedNao]:
    with simulated_nao(tmp_path_factory.mktemp("calm"), scenario=CALM) as running:
        yield running


@pytest.fixture
def calm_nao(shared_nao: SimulatedNao) -> Iterator[SimulatedNao]:
    """Sitting, stiff, quick to speak, and with no will of its own."""
    with shared_nao.rebooted() as fresh:
        yield fresh
