import pytest

from tests.portal.api.client import Api


@pytest.fixture
def api(db):
    """`api(user)` calls as that person, with a token of their own; `api()` as nobody."""
    return Api
