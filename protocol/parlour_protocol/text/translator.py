"""One text connection, with no I/O: typed lines and messages go in, requests and text come out.

The server calls `next_request` until it returns None, answering each request through `receive`, and
then sends `output`. It does so whenever something was typed or received, and at `wake_at`.

Lines are handled in order. While only the house is to move, the next line waits for it and no
prompt is shown, so a piped game reads the same however quick the house is.
"""

import sys
from collections import deque

from attrs import evolve

from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Prompt, Push
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok, Reply
from parlour_protocol.requests import Ping, Request
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.commands import needs_a_turn, run_line
from parlour_protocol.text.commands.moves import act
from parlour_protocol.text.commands.tables import arrive, refresh
from parlour_protocol.text.user_state import UserState
from parlour_protocol.wording import printable

# If the house is silent for this long, the user gets a prompt and their commands are run. It is
# several times the longest that `expert` thinks.
COMMAND_WAIT_SECONDS = 5
# If it is silent for this long, a waiting move is refused. A dead house restarts in less time.
MOVE_WAIT_SECONDS = 60
# Long enough for the longest password, and short enough that any line is quick to parse.
LONGEST_LINE = 2000
# The largest fraction of a seat's clock that pacing may use.
_SHARE_OF_THE_CLOCK = 0.1

_TOO_LONG = Error("line_too_long", f"That line is too long: over {LONGEST_LINE:,} characters.")


def _clean_line(line: str) -> str:
    """Applies backspaces, which some telnet clients send, and drops other control characters."""
    line = line.strip()
    if "\b" in line or "\x7f" in line:
        kept: list[str] = []
        for character in line:
            if character in "\b\x7f":
                del kept[-1:]
            else:
                kept.append(character)
        line = "".join(kept)
    return printable(line)


def _ping() -> Script[None]:
    yield from ask(Ping())


class Translator:
    def __init__(self, registry: GameRegistry) -> None:
        self._user = UserState(registry)
        self._output = self._user.output
        self._lines: deque[str | Error] = deque()
        self._inbox: deque[Reply | Push] = deque()
        self._script: Script[None] | None = None
        self._unsent: Request[Ok] | None = None
        self._has_typed = False
        self._skipping = False
        self._checked_for_forced_move: object = None
        """The latest prompt that was considered for a forced move, and the setting then."""
        self._silent_since: float | None = None
        """While only the house is to move: the time of the latest push."""
        self._now = 0.0

    def typed(self, line: str | Error) -> None:
        """Queues a line. An Error stands for a line that the server could not read."""
        if isinstance(line, str):
            line = _clean_line(line) if len(line.strip()) <= LONGEST_LINE else _TOO_LONG
        if line == "" and not self._lines and self._output.wake_at is not None:
            self._skipping = True
        else:
            self._lines.append(line)

    def receive(self, message: Reply | Push) -> None:
        """Stores a push, or the reply to the one outstanding request."""
        if isinstance(message, Prompt):
            # The prompts of up to a thousand tables are kept, each with hundreds of moves.
            message = evolve(message, legal=[sys.intern(str(move)) for move in message.legal])
        self._inbox.append(message)

    def next_request(self, now: float) -> Request[Ok] | None:
        self._process_inbox(now)
        while self._script is None and not self._user.closed and self._start_next():
            self._release_output()
        if self._script is None and not self._lines:
            self._show_prompt()
        request, self._unsent = self._unsent, None
        return request

    def output(self, now: float) -> str:
        """The text that is due, with CR LF line ends."""
        self._process_inbox(now)
        return self._output.take()

    def hurry(self) -> None:
        """Turns off the pauses and the waits for Enter, for good."""
        self._output.hurry()

    @property
    def wake_at(self) -> float | None:
        """The time at which to call again even if nothing is typed or received."""
        times = [self._output.wake_at]
        if self._silent_since is not None:
            ends = (self._silent_since + wait for wait in (COMMAND_WAIT_SECONDS, MOVE_WAIT_SECONDS))
            times += [end for end in ends if end > self._now]
        return min((time for time in times if time is not None), default=None)

    @property
    def backlog(self) -> int:
        """How many typed lines are waiting to be run."""
        return len(self._lines)

    @property
    def unshown(self) -> int:
        """How many characters `output` has yet to give, most of them held by pacing or `step`."""
        return self._output.unshown

    @property
    def idle(self) -> bool:
        """Whether every line has been handled, and answered by the house."""
        if self._user.closed:
            return True
        unfinished = self._lines or self._inbox or self._script
        return not unfinished and not self._waits_for_house(MOVE_WAIT_SECONDS)

    def _process_inbox(self, now: float) -> None:
        self._now = now
        while self._inbox:
            message = self._inbox.popleft()
            if isinstance(message, Reply):
                self._resume(message.body)
                continue
            self._silent_since = None
            self._user.handle_push(message, now)
            if (
                isinstance(message, Prompt)
                and message.time
                and message.table == self._user.current_table
            ):
                self._output.finish_by(now + message.time * _SHARE_OF_THE_CLOCK)
        self._release_output()
        state = self._user.table_state
        if not (state and state.house_to_move):
            self._silent_since = None
        elif self._silent_since is None:
            self._silent_since = now

    def _release_output(self) -> None:
        if self._skipping or self._lines:
            self._output.skip(self._now)
        else:
            self._output.advance(self._now)
        self._skipping = False

    def _waits_for_house(self, seconds: float) -> bool:
        """Always false for a watcher, who would otherwise wait out a whole game between bots."""
        state, since = self._user.table_state, self._silent_since
        if not (state and state.mine and state.house_to_move):
            return False
        return since is None or self._now < since + seconds

    def _start_next(self) -> bool:
        """Starts an arrival, a forced move, a refresh or a line. Returns whether it did."""
        state = self._user.table_state
        if self._user.arrivals:
            return self._start_script(arrive(self._user, *self._user.arrivals.popleft()))
        if state and (prompt := state.prompt):
            if (check := (prompt, self._user.settings.forced)) != self._checked_for_forced_move:
                self._checked_for_forced_move = check
                if action := state.forced_move(prompt, self._user.settings):
                    return self._start_script(act(state, prompt, action))
        elif state and state.awaited is None and (self._lines or not self._output.busy):
            return self._start_script(refresh(state))
        return bool(self._lines) and self._start_line(self._lines[0])

    def _start_line(self, line: str | Error) -> bool:
        output = self._output
        if line == "" and output.waiting_for_enter:
            self._show_prompt()
            output.close_prompt()
            output.waiting_for_enter = False
            self._lines.popleft()
            return True
        output.flush(self._now)
        if self._waits_for_house(MOVE_WAIT_SECONDS):
            is_move = isinstance(line, str) and needs_a_turn(self._user, line)
            if is_move or self._waits_for_house(COMMAND_WAIT_SECONDS):
                return False
        self._show_prompt()
        output.close_prompt()
        self._has_typed = True
        self._lines.popleft()
        if isinstance(line, Error):
            self._user.show_error(line.message)
        else:
            self._start_script(run_line(self._user, line))
        # The server takes turns between connections by request, so every line must make one.
        return self._script is not None or self._start_script(_ping())

    def _start_script(self, script: Script[None]) -> bool:
        self._script = script
        self._resume(None)
        return True

    def _resume(self, answer: Ok | Error | None) -> None:
        script = self._script
        assert script is not None, "A reply came with no request outstanding."
        self._script = None
        try:
            self._unsent = next(script) if answer is None else script.send(answer)
            self._script = script
        except StopIteration:
            pass
        except (CommandError, Refusal) as problem:
            self._user.show_error(str(problem))

    def _show_prompt(self) -> None:
        """Shows the prompt for whatever input is now expected, if any is."""
        output, state = self._output, self._user.table_state
        if self._user.closed or not self._has_typed:
            return
        if output.busy:
            if output.waiting_for_enter:
                output.show_prompt("Press Enter")
        elif state is None:
            output.show_prompt("parlour")
        elif state.prompt:
            output.show(state.situation())
            output.flush(self._now)
            output.show_prompt(state.question(), state.seconds_left(self._now))
        elif self._silent_since is None or self._now >= self._silent_since + COMMAND_WAIT_SECONDS:
            self._user.social.offer_a_stand_in(state.missed)
            output.flush(self._now)
            output.show_prompt(state.question())
