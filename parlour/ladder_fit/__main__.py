"""The fit's process, which the server starts. It answers each job, and ends when its input does."""

import os
import sys
from contextlib import suppress

import orjson

from parlour.ladder_fit.ratings import rate
from parlour_engine.ladder.fit_messages import FitJob

_NICENESS = 10

os.nice(_NICENESS)
with suppress(orjson.JSONDecodeError, BrokenPipeError):  # The server has gone.
    while True:
        job = FitJob(*orjson.loads(sys.stdin.readline()))
        totals = [row for _ in job.entrants for row in orjson.loads(sys.stdin.readline())]
        print(orjson.dumps(list(map(tuple, rate(job, totals)))).decode(), flush=True)
