"""One text connection, with no I/O: typed lines and messages go in, requests and text come out.

The server calls `next_request` until it gives None, answering each request through `receive`, and
then sends `output`. It does so whenever something was typed or received, and at `wake_at`.

Lines are handled in order. While only the house is to move, the next line waits for it and no
prompt is shown, so a piped game reads the same however quick the house is.
"""

from collections import deque

from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Prompt, Push
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok, Reply
from parlour_protocol.requests import Ping, Request
from parlour_protocol.text.commands import carry_out, needs_a_turn
from parlour_protocol.text.commands.moves import act
from parlour_protocol.text.commands.tables import refresh
from parlour_protocol.text.mistake import Mistake
from parlour_protocol.text.session import Script, Session, ask
from parlour_protocol.wording import printable

# Seconds of silence from the house after which the person gets a prompt, and commands are run:
# several times the longest that `expert` thinks.
COMMAND_PATIENCE = 5
# And after which a waiting move is refused: long enough for a dead house to be restarted.
MOVE_PATIENCE = 60
# Room for the longest password, and little enough that no line takes long to read.
LONGEST_LINE = 2000
# The most of a seat's clock that pacing may use up.
_SHARE_OF_THE_CLOCK = 0.1

_TOO_LONG = Error("line_too_long", f"That line is too long: over {LONGEST_LINE:,} characters.")


def _as_meant(line: str) -> str:
    """A line without control characters. Some telnets send the backspaces too."""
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
        self._session = Session(registry)
        self._screen = self._session.screen
        self._lines: deque[str | Error] = deque()
        self._inbox: deque[Reply | Push] = deque()
        self._script: Script[None] | None = None
        self._unsent: Request[Ok] | None = None
        self._greeted = False
        self._skipping = False
        self._forced: object = None
        """The latest prompt that was considered for a forced move."""
        self._silent_since: float | None = None
        """While only the house is to move: when the table was last heard from."""
        self._now = 0.0

    def typed(self, line: str | Error) -> None:
        """Queues a line. An Error stands for one that the server could not take."""
        if isinstance(line, str):
            line = _as_meant(line) if len(line.strip()) <= LONGEST_LINE else _TOO_LONG
        if line == "" and not self._lines and self._screen.wake_at is not None:
            self._skipping = True
        else:
            self._lines.append(line)

    def receive(self, message: Reply | Push) -> None:
        """Stores a push, or the reply to the one outstanding request."""
        self._inbox.append(message)

    def next_request(self, now: float) -> Request[Ok] | None:
        self._catch_up(now)
        while self._script is None and not self._session.closed and self._begin_something():
            self._let_text_out()
        if self._script is None and not self._lines:
            self._put_up_prompt()
        request, self._unsent = self._unsent, None
        return request

    def output(self, now: float) -> str:
        """The text that is due, with CR LF line ends."""
        self._catch_up(now)
        return self._screen.take()

    def hurry(self) -> None:
        """No more pacing, and no more waiting for Enter."""
        self._screen.hurry()

    @property
    def wake_at(self) -> float | None:
        """When there is next something to do by time alone."""
        times = [self._screen.wake_at]
        if self._silent_since is not None:
            ends = (self._silent_since + wait for wait in (COMMAND_PATIENCE, MOVE_PATIENCE))
            times += [end for end in ends if end > self._now]
        return min((time for time in times if time is not None), default=None)

    @property
    def backlog(self) -> int:
        """How many typed lines have not been begun."""
        return len(self._lines)

    @property
    def unshown(self) -> int:
        """How many characters `output` has yet to give, most of them held by pacing or `step`."""
        return self._screen.unshown

    @property
    def idle(self) -> bool:
        """Whether every line has been handled, and answered by the house."""
        if self._session.closed:
            return True
        unfinished = self._lines or self._inbox or self._script
        return not unfinished and not self._waits_for_house(MOVE_PATIENCE)

    def _catch_up(self, now: float) -> None:
        self._now = now
        while self._inbox:
            message = self._inbox.popleft()
            if isinstance(message, Reply):
                self._resume(message.body)
                continue
            self._silent_since = None
            self._session.hear(message, now)
            if isinstance(message, Prompt) and message.time and message.table == self._session.at:
                self._screen.finish_by(now + message.time * _SHARE_OF_THE_CLOCK)
        self._let_text_out()
        sitting = self._session.sitting
        if not (sitting and sitting.house_to_move):
            self._silent_since = None
        elif self._silent_since is None:
            self._silent_since = now

    def _let_text_out(self) -> None:
        if self._skipping or self._lines:
            self._screen.skip(self._now)
        else:
            self._screen.advance(self._now)
        self._skipping = False

    def _waits_for_house(self, patience: float) -> bool:
        """A watcher never does: a table of computers would keep them to its end."""
        sitting, since = self._session.sitting, self._silent_since
        if not (sitting and sitting.mine and sitting.house_to_move):
            return False
        return since is None or self._now < since + patience

    def _begin_something(self) -> bool:
        sitting = self._session.sitting
        if sitting and (prompt := sitting.prompt):
            if prompt is not self._forced:
                self._forced = prompt
                if action := sitting.renderer.forced_move(prompt):
                    return self._begin(act(sitting, prompt, action))
        elif sitting and sitting.awaited is None and (self._lines or not self._screen.busy):
            return self._begin(refresh(sitting))
        return bool(self._lines) and self._begin_line(self._lines[0])

    def _begin_line(self, line: str | Error) -> bool:
        screen = self._screen
        if line == "" and screen.at_step:
            self._put_up_prompt()
            screen.answered()
            screen.at_step = False
            self._lines.popleft()
            return True
        screen.flush(self._now)
        if self._waits_for_house(MOVE_PATIENCE):
            is_move = isinstance(line, str) and needs_a_turn(self._session, line)
            if is_move or self._waits_for_house(COMMAND_PATIENCE):
                return False
        self._put_up_prompt()
        screen.answered()
        self._greeted = True
        self._lines.popleft()
        if isinstance(line, Error):
            self._session.complain(line.message)
        else:
            self._begin(carry_out(self._session, line))
        # The server shares out its time between requests, so no line may come free of one.
        return self._script is not None or self._begin(_ping())

    def _begin(self, script: Script[None]) -> bool:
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
        except (Mistake, Refusal) as problem:
            self._session.complain(str(problem))

    def _put_up_prompt(self) -> None:
        """Asks whatever the person is now being waited for, if they are."""
        screen, sitting = self._screen, self._session.sitting
        if self._session.closed or not self._greeted:
            return
        if screen.busy:
            if screen.at_step:
                screen.ask("Press Enter")
        elif sitting is None:
            screen.ask("parlour")
        elif sitting.prompt:
            screen.show(sitting.situation())
            screen.flush(self._now)
            screen.ask(sitting.question(), sitting.seconds_left(self._now))
        elif self._silent_since is None or self._now >= self._silent_since + COMMAND_PATIENCE:
            screen.ask(sitting.question())
