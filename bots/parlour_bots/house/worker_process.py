"""The process in which `expert` searches or compiles. It answers each line with one line.

warm_up GAME      null
decide PROMPT     the action, as a JSON string
advise PROMPT     {"action": ..., "why": ...}
"""

import os
import sys
from queue import SimpleQueue
from threading import Thread

from parlour_bots.house import safe_calls
from parlour_protocol.codec import decode_prompt, dumps, parse
from parlour_protocol.registry import GameRegistry

_LOWEST_PRIORITY = 19


def _answer(line: bytes, games: GameRegistry) -> object:
    job, subject = line.split(maxsplit=1)
    if job == b"warm_up":
        safe_calls.warm_up(games[subject.decode().strip()])
        return None
    prompt = decode_prompt(parse(subject), games)
    if job == b"advise":
        return safe_calls.advise(games[prompt.game], prompt)
    return safe_calls.decide(games[prompt.game], "expert", prompt)


def _read_input(lines: SimpleQueue[bytes]) -> None:
    """Runs in its own thread, so that the worker exits with the house even during a compile."""
    # Not sys.stdin itself: Python aborts if it must close that while a thread is reading it.
    for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
        lines.put(line)
    os._exit(0)


def run(games: GameRegistry, *, background: bool) -> None:
    """Answers jobs until standard input ends. A background worker has the lowest priority."""
    if background:
        os.nice(_LOWEST_PRIORITY)
    # Whatever a bot or a library prints goes to the log, and cannot be read as an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    lines: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read_input, args=[lines], daemon=True).start()
    try:
        while True:
            answers.write(dumps(_answer(lines.get(), games)) + b"\n")
    except BrokenPipeError:
        os._exit(0)
