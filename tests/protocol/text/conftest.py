import pytest

from tests.people import Club


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path)
    yield club
    club.store.close()
