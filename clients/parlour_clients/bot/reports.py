"""What a bot's author is told, on standard error."""

import sys
from itertools import takewhile
from pathlib import Path
from traceback import StackSummary, TracebackException

from parlour_clients.bridge import BridgeError
from parlour_protocol.codec import encode
from parlour_protocol.pushes import Prompt, TableEvent
from parlour_protocol.wording import printable

_CALLERS = ("parlour_clients/bot/player.py", "parlour/players.py")


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Faults:
    """A bug tends to strike at every move, so each is shown in full only the first time."""

    def __init__(self) -> None:
        self.count = 0
        self._shown: set[object] = set()

    def raised(self, error: Exception, cause: Prompt[object] | TableEvent) -> None:
        if isinstance(error, BridgeError):
            self.complain(str(error), cause, kind=str(error))
            return
        trace = TracebackException.from_exception(error)
        trace.stack = _authors_own(trace.stack)
        places = tuple((frame.filename, frame.lineno) for frame in trace.stack)
        self.complain("".join(trace.format()).rstrip(), cause, kind=(type(error), places))

    def complain(self, complaint: str, cause: Prompt[object] | TableEvent, kind: object) -> None:
        self.count += 1
        if kind in self._shown:
            return
        self._shown.add(kind)
        sequel = "Playing the first legal action. " if isinstance(cause, Prompt) else ""
        note(
            f"{complaint}\nThe {cause.type} was:\n{printable(encode(cause).decode())}\n"
            f"{sequel}The same fault will not be shown again.\n"
        )


def _authors_own(stack: StackSummary) -> StackSummary:
    """Without the frames that lead up to the author's function."""
    own = takewhile(lambda frame: not any(map(Path(frame.filename).match, _CALLERS)), stack[::-1])
    return StackSummary.from_list(list(own)[::-1])
