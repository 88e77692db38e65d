"""The process in which a bot searches or compiles. It answers each line of JSON with one line.

["ping"]                             null
["warm_up", GAME]                    whether `expert` can search less, or null if it failed
["decide", LEVEL, PROMPT, EFFORT]    {"action": ..., "why": ""}, or null if the bot failed
["advise", PROMPT, ACTION or null]   the same, with `unit` and `values`
["appraise", PROMPT, ACTION, EFFORT] what that move cost, for a review, or null

While it works, it also writes an empty line every second, to show that it is alive.
"""

import os
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import BinaryIO

import orjson

from parlour_bots.house import safe_calls
from parlour_bots.house.error_log import log
from parlour_protocol.codec import dumps
from parlour_protocol.registry import GameRegistry

_LOWEST_PRIORITY = 19


def _read_input(lines: SimpleQueue[bytes]) -> None:
    """Runs in its own thread, so that the worker exits with the house even during a compile."""
    # Not sys.stdin itself: Python aborts if it must close that while a thread is reading it.
    for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
        lines.put(line)
    os._exit(0)


def run(load_games: Callable[[], GameRegistry], pipe: BinaryIO, *, background: bool) -> None:
    """Answers jobs until standard input ends. A background worker has the lowest priority."""
    if background:
        os.nice(_LOWEST_PRIORITY)
    warnings.showwarning = lambda message, *_: log("warning", "warning", message=str(message))
    lines, busy, writing = SimpleQueue[bytes](), Event(), Lock()

    def write(line: bytes) -> None:
        with writing, suppress(BrokenPipeError):
            pipe.write(line + b"\n")

    def show_life() -> None:
        while True:
            time.sleep(1)
            if busy.is_set():
                write(b"")

    Thread(target=_read_input, args=[lines], daemon=True).start()
    Thread(target=show_life, daemon=True).start()
    busy.set()
    games = load_games()
    jobs: dict[str, Callable[..., object]] = {
        "ping": lambda: None,
        "warm_up": lambda game: safe_calls.warm_up(games[game]),
        "decide": partial(safe_calls.decide, games),
        "appraise": partial(safe_calls.appraise, games),
        "advise": partial(safe_calls.advise, games),
    }
    while True:
        job, *arguments = orjson.loads(lines.get())
        busy.set()
        answer = dumps(jobs[job](*arguments))
        busy.clear()
        write(answer)
