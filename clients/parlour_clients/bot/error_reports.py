"""Reports a bot's errors, and other notices, to its author on standard error."""

import sys

from parlour_clients.bot.faults import fault_from
from parlour_protocol.codec import encode
from parlour_protocol.pushes import Prompt, TableEvent
from parlour_protocol.wording import printable


def print_notice(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class FaultReporter:
    """Counts a bot's faults. Each is printed only once, since a bug often recurs at every move."""

    def __init__(self) -> None:
        self.count = 0
        self._shown: set[object] = set()

    def report_exception(self, error: Exception, cause: Prompt[object] | TableEvent) -> None:
        fault = fault_from(error)
        places = tuple(line for line in fault.traceback.splitlines() if line.startswith("  File "))
        kind = (fault.message.partition(":")[0], places) if places else fault.message
        self.report(fault.traceback.rstrip() or fault.message, cause, kind)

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
