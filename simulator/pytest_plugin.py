"""Fixtures for testing any NAOqi program. Enable them with `pytest -p simulator.pytest_plugin`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from simulator.testing import SimulatedNao, simulated_nao


@pytest.fixture
def start_nao(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[..., SimulatedNao]]:
    """Starts simulators that end with the test: `start_nao("--naoqi", "2.1", scenario="passer_by")`."""
    with ExitStack() as running:

        def start(*args: str, **options: Any) -> SimulatedNao:
            return running.enter_context(simulated_nao(tmp_path_factory.mktemp("nao"), *args, **options))

        yield start


@pytest.fixture
def nao(start_nao: Callable[..., SimulatedNao]) -> SimulatedNao:
    """A fresh NAO6, sitting and limp, with a child in front of it who waits to be played."""
    return start_nao()
