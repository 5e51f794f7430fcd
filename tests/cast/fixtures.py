import pytest

from tests.cast import make
from tests.cast.world import World


@pytest.fixture
def manager(db):
    return make.manager()


@pytest.fixture
def round(db):
    """A round past its deadline, with 100 RGU-years on each of Narval and Fir."""
    return make.round("test")


@pytest.fixture
def world(db):
    return World()
