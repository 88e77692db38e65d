"""The line that the house sends to the server every second: a sign of life, and its metrics."""

from collections import Counter
from contextlib import suppress
from itertools import count
from typing import BinaryIO

import orjson
import trio

from parlour_bots.house.effort import EFFORTS
from parlour_bots.house.error_log import log
from parlour_bots.house.question_queue import QuestionQueue

_SECONDS_BETWEEN_WARNINGS = 60


class Reports:
    """The counts are of what has happened since the last line."""

    def __init__(self) -> None:
        self.queues: list[QuestionQueue] = []
        self.decisions = Counter[float]()
        """Those of `expert`, by effort."""
        self.failures = 0

    async def send_to(self, pipe: BinaryIO) -> None:
        reduced, next_warning = 0, 0
        for second in count():
            waiting = sum(map(len, self.queues))
            decisions = {f"{effort:g}": self.decisions[effort] for effort in EFFORTS}
            line = {"waiting": waiting, "decisions": decisions, "failures": self.failures}
            with suppress(BrokenPipeError):
                pipe.write(orjson.dumps(line) + b"\n")
            reduced += self.decisions.total() - self.decisions[1]
            if reduced and second >= next_warning:
                log("house_behind", "warning", moves_with_less_search=reduced, waiting=waiting)
                reduced, next_warning = 0, second + _SECONDS_BETWEEN_WARNINGS
            self.decisions.clear()
            self.failures = 0
            await trio.sleep(1)
