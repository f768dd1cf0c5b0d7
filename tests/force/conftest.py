import pytest

from simulator.sponge_films import film


@pytest.fixture(scope="session")
def films(tmp_path_factory):
    """Three recordings of the drawn sponge. Copy them before changing them."""
    film(folder := tmp_path_factory.mktemp("films"), count=3)
    return folder
