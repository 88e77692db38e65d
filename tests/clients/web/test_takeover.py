"""Every kind of client at once, with a server, its standby and a real PostgreSQL."""

import re
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.failover.deployment import deployed
from parlour_clients.address import format_addresses
from parlour_clients.screen.token_file import TokenFile
from tests.browsers import Site
from tests.clients.web.test_connection import SPIN, spin
from tests.servers import pipe, start_parlour
from tests.terminals import ENTER, LEFT, UP, Terminal, own_folders


@pytest.mark.slow
def test_every_client_carries_on_after_a_freeze_and_a_kill(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", own_folders(tmp_path)["XDG_STATE_HOME"])
    (tmp_path / "first.py").write_text("def decide(prompt):\n    return prompt.legal[0]\n")
    with deployed(tmp_path, lease=3) as deployment:
        serving, _ = deployment.settle()
        servers = format_addresses(deployment.addresses)
        with closing(serving.client()) as client:
            # As a release that knew of one address would have saved it.
            with closing(TokenFile(servers.split(",")[1])) as tokens:
                tokens.save(client.ok("login")["token"])
            client.ok("create", game="chessguess", options={"variant": "hidden"})
        notices, stderr = pipe()
        with stderr:
            command = ["bot", tmp_path / "first.py", "--server", servers, "--game", "cribbage"]
            bot = start_parlour(command, stderr, stderr, stderr)
        with (
            notices,
            Site(SimpleNamespace(address=servers, client=serving.client)) as site,
            site.visited_by(browser),
            Terminal(tmp_path, "--server", servers) as screen,
            Terminal(tmp_path, "--server", servers, "--plain") as lines,
        ):
            try:
                play_through_takeovers(deployment, site, screen, lines, notices)
            finally:
                bot.kill()


def play_through_takeovers(deployment, site, screen, lines, notices):
    def bot_is_on_offer():
        return any("is on offer" in line for line in notices)

    assert bot_is_on_offer()
    page = site.sit_down("gambler", **SPIN)
    spin(page)
    screen.sees("Resume")
    screen.press(ENTER).sees("On e4")
    screen.press(" ").sees("On e4. Attacked by")
    lines.sees("parlour>")
    hand = re.escape(lines.press("cribbage first\r").sees(r"Your hand.*\S").group())

    for fault, key, queries in ("freeze", UP, 2), ("kill", LEFT, 3):
        serving, standby = deployment.settle()
        lines.screen.reset()
        getattr(serving, fault)()
        lines.sees(rf"(?s)Reconnecting.*You are logged in as.*{hand}")
        assert bot_is_on_offer()
        with closing(standby.client()) as client:
            while len(client.ok("who")["players"]) < 4:
                page.wait_for_timeout(100)
        expect(page.locator(".banner")).to_be_empty()
        spin(page)
        screen.until(lambda: "Reconnecting" not in screen.text)
        screen.press(key, " ").sees(f"{queries} queries")
        serving.thaw()
        lines.press("login ann sesame\r").sees("logged in as ann")
    page.close()
    lines.press("quit\r")
    assert lines.exit_status() == 0
