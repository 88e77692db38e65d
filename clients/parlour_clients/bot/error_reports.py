"""Reports a bot's errors, and other notices, to its author on standard error."""

import sys
from itertools import takewhile
from pathlib import Path
from traceback import StackSummary, TracebackException

from parlour_clients.exec_bot import ExecBotError
from parlour_protocol.codec import encode
from parlour_protocol.pushes import Prompt, TableEvent
from parlour_protocol.wording import printable

# The files that call the author's functions. A traceback is shown from after their last frame.
_CALLERS = ("parlour_clients/bot/responder.py", "parlour/bot_loader.py")


def print_notice(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class FaultReporter:
    """Counts a bot's faults. Each is printed only once, since a bug often recurs at every move."""

    def __init__(self) -> None:
        self.count = 0
        self._shown: set[object] = set()

    def report_exception(self, error: Exception, cause: Prompt[object] | TableEvent) -> None:
        if isinstance(error, ExecBotError):
            self.report(str(error), cause, kind=str(error))
            return
        trace = TracebackException.from_exception(error)
        trace.stack = _author_frames(trace.stack)
        places = tuple((frame.filename, frame.lineno) for frame in trace.stack)
        self.report("".join(trace.format()).rstrip(), cause, kind=(type(error), places))

    def report(self, message: str, cause: Prompt[object] | TableEvent, kind: object) -> None:
        self.count += 1
        if kind in self._shown:
            return
        self._shown.add(kind)
        fallback = "Playing the first legal action. " if isinstance(cause, Prompt) else ""
        print_notice(
            f"{message}\nThe {cause.type} was:\n{printable(encode(cause).decode())}\n"
            f"{fallback}The same fault will not be shown again.\n"
        )


def _author_frames(stack: StackSummary) -> StackSummary:
    """Returns the stack without Parlour's frames that lead up to the author's function."""
    own = takewhile(lambda frame: not any(map(Path(frame.filename).match, _CALLERS)), stack[::-1])
    return StackSummary.from_list(list(own)[::-1])
