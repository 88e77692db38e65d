import os
import signal

import pytest
from hypothesis import settings

from parlour.garbage_collection import collect_less_often
from tests.lobbies import Parlour
from tests.servers import ServerProcess

# Hundreds of processes are started, and each would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Their output is to be buffered as it is for users, or a missing flush would go unseen.
os.environ.pop("PYTHONUNBUFFERED", None)
# The idle threads of numpy's linear algebra spin, and the other tests need those cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A shell starts a background job with SIGINT ignored, and every child would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    collect_less_often()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server with the real house, shared by many tests: use names of your own."""
    with ServerProcess(tmp_path_factory.mktemp("server")) as process:
        yield process


@pytest.fixture
def parlour(tmp_path):
    """A lobby with the house on offer, and no sockets."""
    parlour = Parlour(tmp_path / "data")
    parlour.open_house()
    yield parlour
    parlour.store.close()
