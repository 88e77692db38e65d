from itertools import count

import pytest

from tests.text_users import Club


@pytest.fixture
def club(tmp_path, monkeypatch):
    """Its secret seeds are the same in every run, so that no test depends on the luck of a deal."""
    seeds = (f"{number:064x}" for number in count())
    monkeypatch.setattr("parlour_engine.lobby.handlers.seating.new_seed", seeds.__next__)
    club = Club(tmp_path)
    yield club
    club.store.close()
