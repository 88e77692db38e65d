"""A real Dask scheduler on loopback, with two worker processes."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
AS_UNDER_A_NANNY = os.environ | {"PYTHONHASHSEED": "6640"}


@contextmanager
def dask_cluster(tmp_path):
    """The scheduler's address, its workers, and its own process."""
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(
                subprocess.Popen([*DASK, *arguments, *ON_LOOPBACK], env=AS_UNDER_A_NANNY)
            )
            stack.callback(process.kill)
            return process

        details = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port=0", "--scheduler-file", details)
        while not (details.exists() and details.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(details.read_text())["address"]
        flags = "--no-nanny", "--nthreads=1", "--local-directory", tmp_path
        yield address, [start("worker", address, *flags) for _ in range(2)], scheduler
