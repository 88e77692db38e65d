"""Compiled code is kept between runs, and never outlives its source."""

import sys

import pytest
from numba.core import caching

from parlour_bots import jit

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


@pytest.fixture
def run_with(tmp_path, monkeypatch):
    def run_with(stride):
        (tmp_path / "steps.py").write_text(CALLEE.format(stride))
        two_steps = __import__("walks").two_steps
        result = two_steps(0), "kept" if two_steps.stats.cache_hits else "compiled"
        del sys.modules["walks"], sys.modules["steps"]
        return result

    (tmp_path / "walks.py").write_text(CALLER)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(caching.config, "CACHE_DIR", str(tmp_path / "cache"))
    jit._report.cache_clear()
    return run_with


def test_a_search_is_compiled_again_only_when_a_file_beside_it_changes(run_with):
    runs = [run_with(stride) for stride in (1, 1, 10)]
    assert runs == [(2, "compiled"), (2, "kept"), (20, "compiled")]


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("share_left", [0, 0.5])
def test_a_truncated_cache_is_reported_and_mended(run_with, tmp_path, files, share_left):
    run_with(1)
    [file] = tmp_path.rglob(files)
    file.write_bytes(file.read_bytes()[: int(share_left * file.stat().st_size)])
    with pytest.warns(RuntimeWarning, match="cannot be read"):
        assert run_with(1) == (2, "compiled")
    assert run_with(1) == (2, "kept")


def test_a_search_runs_with_no_folder_for_its_cache(run_with, tmp_path, monkeypatch):
    # Even root cannot make a folder where a file is.
    for name in ("cache", "__pycache__", "home"):
        (tmp_path / name).touch()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    with pytest.warns(RuntimeWarning, match="has no folder"):
        assert run_with(1) == (2, "compiled")


def test_a_search_runs_when_the_disk_is_too_full_for_its_cache(run_with, monkeypatch):
    def no_space(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", no_space)
    with pytest.warns(RuntimeWarning, match="cannot be written"):
        assert run_with(1) == (2, "compiled")
