"""What went wrong in a bot, in a form that is fit to show to its author."""

from itertools import takewhile
from pathlib import Path
from traceback import StackSummary, TracebackException
from typing import Literal

from parlour_protocol.wording import printable

Fault = Literal["crash", "hang", "illegal", "resign"]

# The files that call the author's functions. A traceback is shown from after their last frame.
_CALLERS = (
    "parlour_clients/bot/responder.py",
    "parlour_clients/bot/threads.py",
    "parlour/bot_runner/*.py",
)
# In characters. Both fit in one line of the protocol, however they are escaped.
_LONGEST_MESSAGE = 1000
_LONGEST_TRACEBACK = 8000


class BotFault(Exception):
    """The bot gave no action."""

    def __init__(self, fault: Fault, message: str, traceback: str = "") -> None:
        self.fault = fault
        self.message = printable(_shortened(message, _LONGEST_MESSAGE))
        self.traceback = _shortened(traceback, _LONGEST_TRACEBACK)
        super().__init__(self.message)


def fault_from(error: BaseException) -> BotFault:
    """The fault of a bot that raised this."""
    if isinstance(error, BotFault):
        return error
    trace = TracebackException.from_exception(error)
    own = takewhile(lambda at: not any(map(Path(at.filename).match, _CALLERS)), trace.stack[::-1])
    trace.stack = StackSummary.from_list(list(own)[::-1])
    message = f"{type(error).__name__}: {trace}".removesuffix(": ")
    parts = [_shortened(part, _LONGEST_MESSAGE) for part in trace.format()]
    if message == "RuntimeError: no running event loop":
        advice = "An async bot runs under trio, not asyncio: use trio.sleep, for example."
        message += f". {advice}"
        parts.append(f"{advice}\n")
    return BotFault("crash", message, "".join(parts))


def describe_exception(error: BaseException) -> str:
    """Formats an exception on one line, like the last line of a traceback."""
    return fault_from(error).message


def checked_answer(answer: object) -> str:
    """What `decide` returned, as a plain string of a bounded length. Raises a BotFault."""
    if not isinstance(answer, str):
        found = "None" if answer is None else f"a value of type {type(answer).__name__}"
        raise BotFault("illegal", f"decide returned {found}, not one of prompt.legal.")
    # It may be an enum member or a numpy string, or have surrogates, which JSON cannot carry.
    return str.encode(answer[:_LONGEST_MESSAGE], errors="replace").decode()


def _shortened(text: str, longest: int) -> str:
    """Keeps the start and the end, in a form that UTF-8 can encode."""
    if len(text) > longest:
        text = f"{text[: longest // 2 - 3]} ... {text[2 - longest // 2 :]}"
    return text.encode(errors="replace").decode()
