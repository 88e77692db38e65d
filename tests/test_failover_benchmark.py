"""A few of each fault of `python -m benchmarks.failover`, and proof that its audit can fail."""

import pytest

from benchmarks.failover.faults import FAULTS, THAWS
from benchmarks.failover.ledger import Ledger, Turn
from benchmarks.failover.trial import run_trial

FREEZE = "freeze", "once play goes on"


@pytest.mark.parametrize(
    ("turn", "stored", "violation"),
    [
        (Turn({"p"}, {"a", "b"}, ["b"]), ["b"], None),
        (Turn({"p"}, {"a"}, []), ["a"], None),
        (Turn({"p"}, {"a"}, ["a"]), [], "lost"),
        (Turn({"p"}, {"a", "b"}, ["b"]), ["a"], "lost"),
        (Turn({"p"}, {"a"}, ["a"]), ["a", "a"], "doubled"),
        (Turn({"p"}, {"a", "b"}, ["a", "b"]), ["a"], "two histories"),
        (Turn({"p", "q"}, {"a"}, ["a"]), ["a"], "two histories"),
    ],
)
def test_the_ledger_holds_each_turn_against_the_stored_moves(turn, stored, violation):
    ledger = Ledger()
    ledger.tables["t"].turns[0, 1] = turn
    log = [{"seat": 0, "action": action} for action in stored]
    found = ledger.violations({"t": {"log": log, "result": {"winners": [0]}}}, [{}, {}])
    kinds = {each.partition(":")[0] for each in found}
    assert kinds == {"ratings", violation} - {None}  # It was given no ratings.


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["kill", "freeze", ("crash", "restart")], ids=str)
def test_nothing_acknowledged_is_lost_doubled_or_contradicted(tmp_path, kind):
    faults = [fault for fault in FAULTS if fault.startswith(kind)]
    findings = run_trial(tmp_path, zip(faults, reversed(THAWS), strict=False))
    assert findings.violations == []
    assert findings.totals["takeovers"] >= 3
    assert findings.totals["rated games"] >= 3


@pytest.mark.slow
def test_the_fence_alone_stops_an_old_holder(tmp_path):
    assert run_trial(tmp_path, [FREEZE], pairs=1, planted="only-the-fence").violations == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("planted", "fault", "violations"),
    [
        ("no-fence", FREEZE, "two histories"),
        ("send-before-commit", ("crash in mid-commit", ""), ("two histories", "lost")),
        ("rate-twice", ("kill", ""), "ratings"),
    ],
)
def test_a_server_without_a_safeguard_is_caught(tmp_path, planted, fault, violations):
    findings = run_trial(tmp_path, [fault], pairs=1, planted=planted)
    assert any(each.startswith(violations) for each in findings.violations), findings.violations
