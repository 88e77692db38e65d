"""Following one table: its pushes in, in order and at a person's pace, and moves out."""

import math
import time
from collections.abc import Iterable
from functools import partial
from typing import Any

from attrs import evolve

from parlour_clients.screen import fallbacks
from parlour_clients.screen.client import Client, take_seat
from parlour_clients.screen.games.plain import PlainStage
from parlour_clients.screen.games.stage import Stage, Surroundings
from parlour_clients.screen.messages import Messages
from parlour_clients.screen.pacing import Hold, Pacer, Pause, Script
from parlour_protocol import events
from parlour_protocol.pushes import Prompt, Push, Rematch, Result, Seated, TableEvent
from parlour_protocol.replies import Error, TableView
from parlour_protocol.requests import Act, View, Watch
from parlour_protocol.text.renderer import Beat
from parlour_protocol.text.table_state import TableState

# A watcher is not made to press keys: what would wait for one waits this many beats.
_WATCHERS_HOLD = 3
# The clock runs while earlier moves are still being shown, which may take this much of it.
_SHARE_OF_THE_CLOCK = 1 / 3
_SECONDS_BETWEEN_GLANCES = 0.5


class Follower:
    def __init__(self, client: Client, sitting: TableState) -> None:
        self._client = client
        self.sitting = sitting
        self.messages = Messages()
        self.pacer = Pacer(self.messages, self._seconds_for)
        game = client.registry.get(sitting.spec.name)
        self.screen_class: type[Stage[Any]] = game.screen if game and game.screen else PlainStage
        self.stage: Stage[Any] | None = None
        """None until the game has started, and has been looked at."""
        self.result: Result | None = None
        self._presented: Prompt[Any] | None = None
        self._looking = False
        self._by_events = True
        """If not, the stage is kept up to date by asking for views."""
        self._next_glance = 0.0
        sitting.arrive(evolve(client.settings, colour=False, suits="symbols"))
        if sitting.players and sitting.running:
            self.messages.add(_on_one_line(sitting.heading()))

    @property
    def prompt(self) -> Prompt[Any] | None:
        """The one that the person can answer now."""
        return self.stage.prompt if self.stage and self._client.connection else None

    def take(self, push: Push) -> bool:
        table = self.sitting.table
        match push:
            case TableEvent(event=events.Said() as said) if push.table == table:
                for line in _sentences(self.sitting.narrate(said)):
                    self.messages.add(line, "blue")
            case Seated() | Prompt() | TableEvent() | Result() if push.table == table:
                if isinstance(push, Prompt) and push.time is not None:
                    self.pacer.finish_by(time.monotonic() + push.time * _SHARE_OF_THE_CLOCK)
                self.pacer.add(self._script(push))
            case Rematch() if push.previous == table:
                self._client.remark(f"{push.player} wants to play again: press A.")
            case _:
                return False
        return True

    def tick(self) -> float:
        due, sitting = self.pacer.run(), self.sitting
        if not (self.pacer.idle and self._client.connection):
            return due
        if sitting.prompt is None:
            self.pacer.finish_by(math.inf)
            return self._keep_an_eye_open()
        if self.stage and sitting.prompt is not self._presented:
            self.pacer.add(self._present(self.stage, sitting.prompt))
            return self.tick()
        return due

    def look(self) -> None:
        """Asks for the table as it stands. The answer overtakes all that is still to be shown."""
        self._looking, view = True, View(self.sitting.table, self.sitting.viewpoint)
        self._client.ask(view, self._see, partial(self._turned_away, view.seat))

    def rejoin(self) -> None:
        """After a lost connection. If the game ended meanwhile, watching brings its result."""
        if not self.result:
            self._client.ask(Watch(self.sitting.table), lambda _: self.look(), self._lost)

    def press(self, stage: Stage[Any], key: str) -> None:
        if stage.types_ahead and self.sitting.mine:
            self.pacer.rush()
            self.tick()
        action = stage.press(key)
        if action and self.prompt:
            self.move(action)
        else:
            self.pacer.nudge()

    def move(self, action: str) -> None:
        """An action that is not in `legal` is sent all the same, for the server to say why not."""
        prompt, stage = self.prompt, self.stage
        if not (prompt and stage):
            return

        def refused(error: Error) -> None:
            self._client.complain(stage.reworded(error.message))
            if action in prompt.legal and error.code != "stale_turn":
                self.sitting.prompts.setdefault(prompt.seat, prompt)
                self._presented = None

        if action in prompt.legal:
            del self.sitting.prompts[prompt.seat]
            stage.answered(action)
            self._next_glance = 0
        self._client.ask(Act(prompt.table, prompt.turn, action), otherwise=refused)

    def seconds_left(self) -> float:
        if self.prompt is None:
            return math.inf
        deadline = self._client.deadlines[self.prompt.table, self.prompt.seat]
        return max(0, deadline - time.monotonic())

    def _seconds_for(self, wait: Pause | Hold) -> float:
        if isinstance(wait, Hold) and self.sitting.mine:
            return math.inf
        beats = wait.beats if isinstance(wait, Pause) else _WATCHERS_HOLD
        return beats * self._client.settings.speed / 1000

    def _see(self, seen: TableView) -> None:
        self.pacer.rush()
        sitting, self._looking = self.sitting, False
        sitting.learn(seen)
        # A server that does not name the game is another, whose events are its own design.
        self._by_events = self.screen_class.follows_events and seen.game is not None
        if seen.view is None:
            return
        view = fallbacks.view_of(self._client.registry, seen, sitting.spec)
        # This also tells the renderer how things stand, for the narration that follows.
        sitting.renderer.table(view, sitting.viewpoint)
        around = Surroundings(self._client, sitting, self.messages)
        self.stage, self._presented = self.screen_class(around, view), None
        if self.result:
            self.stage.end(self.result)

    def _turned_away(self, seat: int | None, error: Error) -> None:
        """A seat can be resigned unheard: by its clock, while the connection is down."""
        if error.code != "not_seated" or seat is None:
            self._lost(error)
            return
        self.sitting.mine = [own for own in self.sitting.mine if own != seat]
        self.sitting.prompts.pop(seat, None)
        self.sitting.restage()
        self.look()

    def _lost(self, error: Error) -> None:
        """The server has come back without the table, or without the player."""
        self.sitting.over = True
        self._client.sittings.pop(self.sitting.table, None)
        self._client.go_home()
        self._client.complain(error.message)

    def _keep_an_eye_open(self) -> float:
        """Asks for what no push tells, while others are to move. Gives the time to ask again."""
        sitting = self.sitting
        if self._by_events or sitting.over:
            if sitting.awaited is None:
                sitting.waiting = ()
                self._client.ask(View(sitting.table), sitting.learn)
            return math.inf
        if time.monotonic() >= self._next_glance and not self._looking:
            self._next_glance = time.monotonic() + _SECONDS_BETWEEN_GLANCES
            view = View(sitting.table, self.stage.seat if self.stage else None)
            self._client.ask(view, partial(self._glimpse, view.seat), otherwise=lambda _: None)
        return max(self._next_glance, time.monotonic())

    def _glimpse(self, seat: int | None, seen: TableView) -> None:
        self.sitting.learn(seen)
        if self.stage and self.stage.seat == seat:
            self.stage.view = fallbacks.view_of(self._client.registry, seen, self.sitting.spec)

    def _script(self, push: Seated | Prompt[Any] | TableEvent | Result) -> Script:
        sitting = self.sitting
        match push:
            case Seated():
                take_seat(sitting, push)
            case Prompt():
                sitting.prompts[push.seat] = push
            case TableEvent():
                yield from self._event(push.event)
            case Result():
                self._conclude(push)

    def _conclude(self, result: Result) -> None:
        self.result, self.sitting.over = result, True
        self.sitting.prompts.clear()
        if self.stage:
            self.stage.end(result)
            if epilogue := self.stage.epilogue(result):
                self.messages.add(epilogue, "gold")
        if not self._by_events:
            self.look()

    def _event(self, event: events.Event) -> Script:
        sitting, stage = self.sitting, self.stage
        overruled = isinstance(event, events.TimedOut | events.Resigned)
        overruled = overruled and getattr(event, "seat", None) in sitting.mine
        beats = list(sitting.narrate(event))
        if isinstance(event, events.TABLE_EVENTS):
            yield from _sentences(beats)
        else:
            news = self.screen_class.news(event, sitting.scene)
            if news is None:
                # A beat of several lines is a picture.
                news = _sentences(beat for beat in beats if "\n" not in beat.text.strip())
            yield from stage.show(event, news) if stage else news
        if stage and overruled:
            stage.interrupt()
        if (overruled or isinstance(event, events.Start)) and not self._looking:
            self.look()

    def _present(self, stage: Stage[Any], prompt: Prompt[Any]) -> Script:
        self._presented = prompt
        yield from stage.prepare(prompt)
        stage.prompt = prompt
        if forced := self.sitting.renderer.forced_move(prompt):
            self.move(forced)


def _sentences(beats: Iterable[Beat]) -> list[str]:
    return [_on_one_line(beat.text) for beat in beats if not beat.fleeting]


def _on_one_line(text: str) -> str:
    """The message box does its own wrapping."""
    return " ".join(text.split())
