import re

import pytest

from parlour_clients.conformance import server as suite
from parlour_clients.conformance.checks import select_checks
from parlour_clients.conformance.server.server_under_test import ServerUnderTest
from tests.clients.conformance.faults import FAULTS
from tests.clients.conformance.other_server import OtherServer
from tests.clients.conformance.proxy import Proxy, tap
from tests.servers import PATIENCE, ServerProcess

CHECKS = {check.heading.title: check for check in select_checks(suite.SECTIONS)}
# The house is up, and on a busy machine its expert may be late.
MAY_SKIP = (
    "unavailable",
    "a hint is a legal action",
    "a hint knows no more than its asker",
    "a hint values every action",
    "a hint can be about one action",
)
# These checks are slow, and every kind of message that they see is also seen by another check.
SLOW_CHECKS = (
    "password|wheel|bank|four deals|whole game|moon|combine|shared|shuffled|in pages|who lists"
    "|by itself|rated"
)


def verdicts(port, checks, timeout=PATIENCE):
    return list(suite.run(checks, "127.0.0.1", port, timeout))


def not_passed(verdicts):
    """The checks that failed or were skipped, in a form that pytest shows in full."""
    return {
        verdict.heading.title: "\n".join([verdict.outcome, verdict.reason, *verdict.evidence])
        for verdict in verdicts
        if verdict.outcome != "passed"
    }


def assert_conforms(port, checks):
    found = not_passed(verdicts(port, checks))
    for title in MAY_SKIP:
        assert found.pop(title, "skipped").startswith("skipped")
    assert not found, "\n\n".join(f"{title}: {text}" for title, text in found.items())


@pytest.mark.parametrize("section", suite.SECTIONS, ids=lambda section: section.name)
def test_the_server_conforms(server, section):
    assert_conforms(server.port, section.checks)


@pytest.mark.slow
def test_a_server_that_shares_only_the_protocol_conforms(server):
    """This also shows that it is a planted fault, and not the proxy, that fails a check."""
    checks = [check for title, check in CHECKS.items() if not re.search(SLOW_CHECKS, title)]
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
    drops_talk = tap(down=lambda _, message, request: [] if message.get("kind") == "say" else None)
    with (
        Proxy(server.port, drops_talk) as proxy,
        ServerUnderTest("127.0.0.1", proxy.port, 0.5) as target,
    ):
        verdict = CHECKS["talk reaches everyone"].run(target, target.transcript)
    assert verdict.reason == "What was expected did not come in 0.5 s."


def test_what_cannot_run_is_skipped(tmp_path):
    config = "[limits]\nline_bytes = 100000\nsay_characters = 500\nsays_per_ten_seconds = 99\n"
    checks = select_checks(suite.SECTIONS, ["3.11", "offers", "ends", "13.1,13.2,13.3,13.4"])
    with ServerProcess(tmp_path, "--no-bots", config=config) as without_house:
        reasons = {(v.outcome, v.reason) for v in verdicts(without_house.port, checks)}
    assert reasons == {
        ("passed", ""),
        ("skipped", "The house is not up."),
        ("skipped", "The server's `info` shows no limit of 65,536."),
        ("skipped", "The server's `info` shows no limit of 400."),
        ("skipped", "The server allows 30 in a row."),
    }


def test_a_server_without_the_optional_requests_is_skipped_there_and_not_failed(server):
    def up(_, request):
        request.pop("ladder", None)
        if request["type"] in ("seek", "tell", "ignore", "leaderboard", "review", "retry"):
            request["type"] = "unheard of"

    def down(_, message, request):
        message.pop("values", None)

    with Proxy(server.port, tap(up=up, down=down)) as proxy:
        found = verdicts(proxy.port, select_checks(suite.SECTIONS, ["opponents,reviews"]))
    assert {verdict.outcome for verdict in found} == {"skipped"}


def test_a_check_leaves_no_game_running(server):
    with ServerUnderTest("127.0.0.1", server.port, PATIENCE) as target:
        first, _, table = target.two_player_game()
    client = server.client(token=first.token)
    client.ok("watch", table=table)
    assert client.until("result")["reason"] == "resigned"
    client.close()
