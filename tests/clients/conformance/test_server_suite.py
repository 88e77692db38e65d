import re

import pytest

from parlour_clients.conformance import server as suite
from parlour_clients.conformance.checks import choose
from parlour_clients.conformance.server.subject import Server
from tests.clients.conformance.faults import FAULTS
from tests.clients.conformance.other_server import OtherServer
from tests.clients.conformance.proxy import Proxy, tap
from tests.servers import PATIENCE, ServerProcess

CHECKS = {check.heading.title: check for check in choose(suite.SECTIONS)}
# The house is up, and on a busy machine its expert may be late.
MAY_SKIP = ("unavailable", "a hint is a legal action", "a hint knows no more than its asker")
# Checks that cost much, and meet no kind of message that the others do not.
LONG_WINDED = (
    "password|wheel|bank|four deals|whole game|moon|combine|shared|shuffled|in pages|who lists"
)


def verdicts(port, checks, patience=PATIENCE):
    return list(suite.run(checks, "127.0.0.1", port, patience))


def blemishes(verdicts):
    """All but the passes, in a form that pytest shows in full."""
    return {
        verdict.heading.title: "\n".join([verdict.outcome, verdict.reason, *verdict.evidence])
        for verdict in verdicts
        if verdict.outcome != "passed"
    }


def assert_conforms(port, checks):
    found = blemishes(verdicts(port, checks))
    for title in MAY_SKIP:
        assert found.pop(title, "skipped").startswith("skipped")
    assert not found, "\n\n".join(f"{title}: {text}" for title, text in found.items())


@pytest.mark.parametrize("section", suite.SECTIONS, ids=lambda section: section.name)
def test_the_server_conforms(server, section):
    assert_conforms(server.port, section.checks)


def test_so_does_a_server_that_shares_only_the_protocol(server):
    """This also shows that it is a planted fault, and not the proxy, that fails a check."""
    checks = [check for title, check in CHECKS.items() if not re.search(LONG_WINDED, title)]
    with Proxy(server.port, OtherServer) as proxy:
        assert_conforms(proxy.port, checks)


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught(server, name):
    title, fault = FAULTS[name]
    with Proxy(server.port, fault) as proxy:
        [verdict] = verdicts(proxy.port, [CHECKS[title]])
    assert verdict.outcome == "failed"
    assert "did not come" not in verdict.reason
    assert verdict.evidence


def test_a_push_that_never_comes_fails_its_check_in_the_end(server):
    mute = tap(down=lambda _, message, request: [] if message.get("kind") == "say" else None)
    with Proxy(server.port, mute) as proxy, Server("127.0.0.1", proxy.port, 0.5) as subject:
        verdict = CHECKS["talk reaches everyone"].run(subject, subject.transcript)
    assert verdict.reason == "What was expected did not come in 0.5 s."


def test_what_cannot_run_is_skipped(tmp_path):
    config = "[limits]\nline_bytes = 100000\nsay_characters = 500\nsays_per_ten_seconds = 99\n"
    checks = choose(suite.SECTIONS, ["3.11", "offers", "ends", "13.1,13.2,13.3,13.4"])
    with ServerProcess(tmp_path, "--no-bots", config=config) as bare:
        reasons = {(v.outcome, v.reason) for v in verdicts(bare.port, checks)}
    assert reasons == {
        ("passed", ""),
        ("skipped", "The house is not up."),
        ("skipped", "The server's `info` shows no limit of 65,536."),
        ("skipped", "The server's `info` shows no limit of 400."),
        ("skipped", "The server allows 30 in a row."),
    }


def test_a_check_leaves_no_game_running(server):
    with Server("127.0.0.1", server.port, PATIENCE) as subject:
        first, _, table = subject.duel()
    client = server.client(token=first.token)
    client.ok("watch", table=table)
    assert client.until("result")["reason"] == "resigned"
    client.close()
