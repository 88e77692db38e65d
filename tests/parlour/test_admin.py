"""`parlour admin`, against a real server."""

import re
import shlex
from pathlib import Path

from tests.servers import ServerProcess, run_parlour

PAGE = Path(__file__).parents[2] / "docs/admin.md"


def test_the_session_in_the_manual_runs(tmp_path):
    session = re.search(r"```console\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    with ServerProcess(tmp_path, "--no-bots") as server:
        assert (server.data / "admin.json").stat().st_mode & 0o077 == 0
        ann, troll = server.client(name="Ann", password="x"), server.client(name="Troll")
        table = ann.ok("create", game="cribbage", seats=["me", "open"])["table"]
        troll.ok("join", table=table)
        for command, shown in re.findall(r"\$ parlour (.*)\n([^$]*)", session):
            done = run_parlour(*shlex.split(command), "--data", server.data)
            assert done.stdout.replace(table, "k3f9") == shown, done.stderr
        assert ann.until("result")["winners"] == [0]
        assert troll.until("bye")["reason"] == "removed"

        unsure = run_parlour("admin", "remove", "Ann", "--data", server.data)
        assert (unsure.returncode, "Add --yes" in unsure.stderr) == (1, True)
        ann.ok("ping")
    stopped = run_parlour("admin", "players", "--data", server.data)
    assert (stopped.returncode, "No server is running" in stopped.stderr) == (1, True)
