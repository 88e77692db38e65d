"""Compiled code is kept between runs, and never outlives its source."""

import sys

CALLER = """
from steps import step
from parlour_bots.jit import jit_entry_point

@jit_entry_point
def two_steps(start):
    return step(step(start))
"""
CALLEE = """
from parlour_bots.jit import jit_internal

@jit_internal
def step(start):
    return start + {}
"""


def test_a_search_is_compiled_again_only_when_a_file_beside_it_changes(tmp_path, monkeypatch):
    def run_with(stride):
        (tmp_path / "steps.py").write_text(CALLEE.format(stride))
        two_steps = __import__("walks").two_steps
        result = two_steps(0), "kept" if two_steps.stats.cache_hits else "compiled"
        del sys.modules["walks"], sys.modules["steps"]
        return result

    (tmp_path / "walks.py").write_text(CALLER)
    monkeypatch.syspath_prepend(tmp_path)
    runs = [run_with(stride) for stride in (1, 1, 10)]
    assert runs == [(2, "compiled"), (2, "kept"), (20, "compiled")]
