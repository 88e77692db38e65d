"""The worked example that opens docs/experts.md."""

import os
import re
from pathlib import Path

import pytest

from tests.servers import run_parlour

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[2] / "docs/experts.md"


def experts_wins(report):
    return float(re.search(r"^1 expert +100 +([\d.]+)%", report, re.M)[1])


def test_expert_beats_tyro_as_the_manual_shows(tmp_path):
    example = re.search(r"```console\n\$ parlour (.*?)\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    command, shown = example.groups()
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    # Each worker would load numba, and their number does not change the result.
    done = run_parlour(*command.split(), "--workers=1", cwd=tmp_path, env=environment)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1] == shown.splitlines()[-1]
    # Another processor may round differently, and so play a few of the games differently.
    assert experts_wins(done.stdout) == pytest.approx(experts_wins(shown), abs=5)
