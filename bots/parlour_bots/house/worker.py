"""The process in which `expert` thinks or compiles. It answers each line with one line.

warm_up GAME      null
decide PROMPT     the action, as a JSON string
advise PROMPT     {"action": ..., "why": ...}
"""

import os
import sys
from queue import SimpleQueue
from threading import Thread

from parlour.registry import installed_games
from parlour_bots.house import moves
from parlour_protocol.codec import decode_prompt, dumps, parse

_LOWEST_PRIORITY = 19


def _answer(line: bytes) -> object:
    job, subject = line.split(maxsplit=1)
    if job == b"warm_up":
        moves.warm_up(subject.decode().strip())
        return None
    prompt = decode_prompt(parse(subject), installed_games())
    return moves.advise(prompt) if job == b"advise" else moves.decide("expert", prompt)


def _listen(lines: SimpleQueue[bytes]) -> None:
    """In a thread of its own, so that the house's death is noticed even in mid-compile."""
    # Not sys.stdin itself: Python aborts if it must close that while a thread is reading it.
    for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
        lines.put(line)
    os._exit(0)


def main() -> None:
    if "--background" in sys.argv:
        os.nice(_LOWEST_PRIORITY)
    # Whatever a bot or a library prints goes to the log, and cannot pass for an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    lines: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[lines], daemon=True).start()
    try:
        while True:
            answers.write(dumps(_answer(lines.get())) + b"\n")
    except BrokenPipeError:
        os._exit(0)


if __name__ == "__main__":
    main()
