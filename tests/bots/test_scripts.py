"""The scripts that make and measure the experts take minutes, so only the quick parts run here."""

import runpy
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.mark.parametrize("script", ["train_hearts_instinct", "train_pairs", "cribbage_lore"])
def test_a_training_script_finds_all_that_it_imports(script):
    assert callable(runpy.run_path(BENCHMARKS / f"{script}.py")["main"])


@pytest.mark.parametrize(
    ("script", "arguments", "report"),
    [
        ("pairs_strength", "expert --games 2", "won, less luck"),
        ("gambler_strength", "expert first --games 4 --goal 300", "of 4 games"),
        ("chessguess_strength", "expert classic --layouts 2", "2 layouts"),
    ],
)
def test_a_strength_script_reports(script, arguments, report, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [script, *arguments.split()])
    runpy.run_path(BENCHMARKS / f"{script}.py")["main"]()
    assert report in capsys.readouterr().out
