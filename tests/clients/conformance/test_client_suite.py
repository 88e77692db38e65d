import subprocess
import sys
from pathlib import Path

import pytest

from parlour_clients.conformance import client as suite
from parlour_clients.conformance.checks import select_checks
from parlour_clients.conformance.client import robustness_checks
from parlour_clients.conformance.client.client_under_test import ClientUnderTest
from tests.servers import PARLOUR, PATIENCE

pytestmark = pytest.mark.slow

SAMPLE = [sys.executable, "-S", str(Path(__file__).with_name("sample_client.py"))]
CHECKS = {check.heading.title: check for check in select_checks(suite.SECTIONS)}

SEVERAL = "several prompts at once are all answered"
LATE = "a move may come too late"
LOST = "a lost move is made again"
DROPPED = "a dropped connection is noticed"
RESULT = "a result may close a prompt"


@pytest.fixture(autouse=True)
def _no_wait_for_a_retry(monkeypatch):
    """The sample client never retries, and one that does so late must pass all the same."""
    monkeypatch.setattr(robustness_checks, "_RETRY_SECONDS", 0.01)


def outcomes(command, titles=CHECKS):
    with ClientUnderTest(0, command, PATIENCE) as client:
        verdicts = suite.run([CHECKS[title] for title in titles], client)
        return {verdict.heading.title: verdict for verdict in verdicts}


def not_passed(verdicts):
    return {title: v.outcome for title, v in verdicts.items() if v.outcome != "passed"}


def test_parlour_bot_passes_every_check(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    verdicts = outcomes([*PARLOUR, "bot", "beginner", "--server", "{address}"])
    assert not_passed(verdicts) == {}


@pytest.mark.parametrize(
    ("habits", "skipped"),
    [
        ("", {SEVERAL, LATE, LOST}),
        ("all_seats ids cr", {LATE, LOST, RESULT}),
        ("chessguess", {SEVERAL, LATE, LOST, RESULT}),
        ("joins probes_the_port", {SEVERAL, LOST}),
        ("offers reconnects", {LOST}),
        ("logs_in reconnects", {SEVERAL, LATE}),
        ("logs_in offers ids", {LOST}),
    ],
)
def test_no_legal_habit_fails_a_check(habits, skipped):
    verdicts = outcomes([*SAMPLE, "{port}", *habits.split()])
    assert not_passed(verdicts) == dict.fromkeys(skipped, "skipped")


@pytest.mark.parametrize(
    ("flaw", "title"),
    [
        ("sends_a_bad_field", "a prompt is answered"),
        ("splits_at_unicode_separators", "many lines may share a packet"),
        ("knows_every_field", "unknown fields are ignored"),
        ("stops_at_x_weather", "unknown types and kinds are ignored"),
        ("has_a_line_limit", "a line may be long"),
        ("counts_turns_itself", "turns come in no order"),
        ("stops_at_error", "an error is not the end"),
        ("stops_at_error offers", LATE),
        ("keeps_a_partial_line logs_in reconnects", LOST),
        ("trips_on_a_result", RESULT),
        ("trips_on_cribbage offers logs_in reconnects", RESULT),
    ],
)
def test_a_client_that_breaks_down_fails(flaw, title):
    assert not_passed(outcomes([*SAMPLE, "{port}", *flaw.split()], [title])) == {title: "failed"}


@pytest.mark.parametrize(
    ("flaw", "title"),
    [
        ("confuses_tables offers", SEVERAL),
        ("never_answers_twice", "an error is not the end"),
        ("hangs_when_dropped", DROPPED),
    ],
)
def test_a_client_that_falls_silent_fails(flaw, title):
    with ClientUnderTest(0, [*SAMPLE, "{port}", *flaw.split()], PATIENCE) as client:
        verdicts = suite.run([CHECKS["a prompt is answered"], CHECKS[title]], client)
        assert next(verdicts).outcome == "passed"
        client.timeout = 0.3
        assert next(verdicts).outcome == "failed"


def test_after_a_failure_the_client_is_started_again():
    verdicts = outcomes([*SAMPLE, "{port}", "offers", "logs_in", "reconnects", "has_a_line_limit"])
    assert not_passed(verdicts) == {"a line may be long": "failed"}


def test_a_client_can_be_started_by_hand():
    with ClientUnderTest(0, [], PATIENCE) as client:
        process = subprocess.Popen([*SAMPLE, str(client.port), "logs_in", "reconnects"])
        verdicts = {v.heading.title: v for v in suite.run(list(CHECKS.values()), client)}
    assert not_passed(verdicts) == {SEVERAL: "skipped", LATE: "skipped"}
    assert process.wait(PATIENCE) == 0
