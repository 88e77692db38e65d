import os
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.servers import ServerProcess

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent


def test_the_wheel_has_every_file_and_serves_from_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    for marker in [*ROOT.glob("*/parlour_*/py.typed"), ROOT / "parlour/py.typed"]:
        files = {path.relative_to(marker.parent.parent) for path in marker.parent.rglob("*.*")}
        assert [f for f in files if "__pycache__" not in f.parts and not (site / f).exists()] == []
    environment = {**os.environ, "PYTHONPATH": str(site)}
    with ServerProcess(tmp_path, "--web", "0", cwd=tmp_path, env=environment) as server:
        client = server.client()
        client.ok("create", game="cribbage")
        client.act(client.until("prompt"))
        assert client.until("prompt", "result")["game"] == "cribbage"
        client.close()
        with closing(HTTPConnection(server.read_line().removeprefix("web on http://"))) as web:
            web.request("GET", "/")
            assert (
                web.getresponse().read() == (site / "parlour_clients/web/index.html").read_bytes()
            )
