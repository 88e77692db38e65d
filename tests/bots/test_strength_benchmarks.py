"""The scripts that measure the house's strength, each run for a few games."""

import runpy
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.mark.parametrize(
    ("script", "arguments", "report"),
    [
        ("pairs_strength", "expert --games 2", "won, less luck"),
        ("gambler_strength", "expert first --games 4 --goal 300", "of 4 games"),
        ("chessguess_strength", "expert classic --layouts 2", "2 layouts"),
        ("hearts_effort", "--deals 2 --mix 1 1 1 1", "mix [1.0, 1.0, 1.0, 1.0]: loses"),
        ("hearts_strength", "tyro beginner --deals 4 --option jack=true", "tyro takes"),
        ("hearts_strength", "tyro beginner --games 2 --option target=30", "tyro wins"),
        ("general_strength", "lines beginner", "as O: won"),
        ("general_strength", "match kuhn tyro ismcts --deals 2", "ismcts: "),
        ("general_strength", "match liars tyro ismcts --deals 2 --first-round", "ismcts: "),
        ("review_honesty", "pairs --games 3", "tyro behind expert: by result"),
        ("copy_speed", "--copies 2", "hearts"),
    ],
)
def test_a_strength_script_reports(script, arguments, report, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [script, *arguments.split()])
    runpy.run_path(BENCHMARKS / f"{script}.py")["main"]()
    assert report in capsys.readouterr().out
