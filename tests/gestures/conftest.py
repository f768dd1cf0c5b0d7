from pathlib import Path

import pytest

from robot_app.config import load_config
from robot_app.perception.pipeline import Pipeline


@pytest.fixture(scope="session")
def pipeline() -> Pipeline:
    """In the education setting, so that everything here is shown to work with no expression model."""
    return Pipeline(load_config(setting="education").perception)


@pytest.fixture(scope="session")
def real_data() -> Path:
    folder = Path(__file__).parents[3] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not beside the repository")
    return folder
