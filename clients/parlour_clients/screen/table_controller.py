"""Runs the table on the screen: animates its pushes in order, and sends the user's moves."""

import math
import time
from collections.abc import Iterable
from functools import partial
from typing import Any

from attrs import evolve

from parlour_clients.screen import other_servers
from parlour_clients.screen.animation import Animation, AnimationQueue, Pause, WaitForKey
from parlour_clients.screen.client import Client
from parlour_clients.screen.games.game_screen import GameScreen, ScreenContext
from parlour_clients.screen.games.generic import GenericScreen
from parlour_clients.screen.message_box import MessageBox
from parlour_protocol import events
from parlour_protocol.codec import plain
from parlour_protocol.pushes import Prompt, Push, Rematch, Result, Seated, TableEvent
from parlour_protocol.replies import Error, TableView
from parlour_protocol.requests import Act, View, Watch
from parlour_protocol.text.renderer import Beat
from parlour_protocol.text.table_state import TableState

# A watcher never has to press a key. Each wait for one becomes a pause of this many beats.
_WATCHER_PAUSE_BEATS = 3
# The clock runs while earlier moves are animated. They may use this fraction of it.
_SHARE_OF_THE_CLOCK = 1 / 3
_SECONDS_BETWEEN_POLLS = 0.5


def screen_class_of(client: Client, name: str) -> type[GameScreen[Any]]:
    game = client.registry.get(name)
    return game.screen if game and game.screen else GenericScreen


class TableController:
    def __init__(self, client: Client, state: TableState) -> None:
        self._client = client
        self.table_state = state
        self.messages = MessageBox()
        self.animation_queue = AnimationQueue(self.messages, self._seconds_for)
        self.screen_class = screen_class_of(client, state.spec.name)
        self.screen: GameScreen[Any] | None = None
        """None until the game has started and its first view has arrived."""
        self.result: Result | None = None
        self._presented: Prompt[Any] | None = None
        self._memory: dict[str, Any] = {}
        self._view_requested = False
        self._follows_events = True
        """Whether events keep the screen up to date. If not, the view is polled."""
        self._next_poll = 0.0
        state.reset_renderer(evolve(client.settings, colour=False, suits="symbols"))
        if state.players and state.running:
            self.messages.add(_on_one_line(state.heading()))

    @property
    def prompt(self) -> Prompt[Any] | None:
        """The prompt that the user can answer now."""
        return self.screen.prompt if self.screen and self._client.connection else None

    def handle_push(self, push: Push) -> bool:
        table = self.table_state.table
        match push:
            case TableEvent(event=events.Said() as said) if push.table == table:
                for line in _sentences(self.table_state.narrate(said)):
                    self.messages.add(line, "blue")
            case Seated() | Prompt() | TableEvent() | Result() if push.table == table:
                if isinstance(push, Prompt) and push.time is not None:
                    self.animation_queue.finish_by(
                        time.monotonic() + push.time * _SHARE_OF_THE_CLOCK
                    )
                self.animation_queue.add(self._animate_push(push))
            case Rematch() if push.previous == table:
                self._client.show_notice(f"{push.player} wants to play again: press A.")
            case _:
                return False
        return True

    def tick(self) -> float:
        due, state = self.animation_queue.run(), self.table_state
        if not (self.animation_queue.idle and self._client.connection):
            return due
        if state.prompt is None:
            self.animation_queue.finish_by(math.inf)
            return self._poll()
        if self.screen and state.prompt is not self._presented:
            self.animation_queue.add(self._present(self.screen, state.prompt))
            return self.tick()
        return due

    def request_view(self) -> None:
        """Requests the current view. When it arrives, any queued animations are skipped."""
        self._view_requested = True
        view = View(self.table_state.table, self.table_state.viewpoint)
        self._client.send(view, self._on_view, partial(self._on_view_refused, view.seat))

    def rejoin(self) -> None:
        """Reloads the table after a reconnection. `watch` sends the result, if there is one."""
        if not self.result:
            self._client.send(
                Watch(self.table_state.table), lambda _: self.request_view(), self._on_table_lost
            )

    def press(self, screen: GameScreen[Any], key: str) -> None:
        if screen.types_ahead and self.table_state.mine:
            self.animation_queue.skip_all()
            self.tick()
        action = screen.press(key)
        if action and self.prompt:
            self.move(action)
        else:
            self.animation_queue.skip_wait()

    def move(self, action: str) -> None:
        """Sends an action, even one that is not in `legal`, so that the server can say why not."""
        prompt, screen = self.prompt, self.screen
        if not (prompt and screen):
            return

        def refused(error: Error) -> None:
            self._client.show_error(screen.format_server_text(error.message))
            if action in prompt.legal and error.code != "stale_turn":
                self.table_state.prompts.setdefault(prompt.seat, prompt)
                self._presented = None

        if action in prompt.legal:
            del self.table_state.prompts[prompt.seat]
            screen.on_action_sent(action)
            self._next_poll = 0
        self._client.send(Act(prompt.table, prompt.turn, action), on_error=refused)

    def seconds_left(self) -> float:
        if self.prompt is None:
            return math.inf
        deadline = self._client.deadlines[self.prompt.table, self.prompt.seat]
        return max(0, deadline - time.monotonic())

    def _seconds_for(self, wait: Pause | WaitForKey) -> float:
        if isinstance(wait, WaitForKey) and self.table_state.mine:
            return math.inf
        beats = wait.beats if isinstance(wait, Pause) else _WATCHER_PAUSE_BEATS
        return beats * self._client.settings.speed / 1000

    def _on_view(self, seen: TableView) -> None:
        self.animation_queue.skip_all()
        state, self._view_requested = self.table_state, False
        state.apply_view(seen)
        # A reply with no `game` is from another server, whose events may be different.
        self._follows_events = self.screen_class.follows_events and seen.game is not None
        if seen.view is None:
            return
        view = other_servers.typed_view(self._client.registry, seen, state.spec)
        # This also tells the renderer how things stand, for the narration that follows.
        state.renderer.table(view, state.viewpoint)
        if self.screen is None:
            self._add_messages(state.terms(plain(view).get("options", {})), state.running_score())
        context = ScreenContext(self._client, state, self.messages, self._memory)
        self.screen, self._presented = self.screen_class(context, view), None
        if self.result:
            self.screen.on_result(self.result)

    def _on_view_refused(self, seat: int | None, error: Error) -> None:
        """Handles a refused view. The clock may have resigned the seat during an outage."""
        if error.code != "not_seated" or seat is None:
            self._on_table_lost(error)
            return
        self.table_state.mine = [own for own in self.table_state.mine if own != seat]
        self.table_state.prompts.pop(seat, None)
        self.table_state.update_scene()
        self.request_view()

    def _on_table_lost(self, error: Error) -> None:
        """Returns to the lobby, because the server no longer has the table or the player."""
        self.table_state.over = True
        self._client.table_states.pop(self.table_state.table, None)
        self._client.go_home()
        self._client.show_error(error.message)

    def _poll(self) -> float:
        """While others are to move, asks for what no push reports. Returns when to ask again."""
        state = self.table_state
        if self._follows_events or state.over:
            if state.awaited is None:
                state.waiting = ()
                self._client.send(View(state.table), state.apply_view)
            return math.inf
        if time.monotonic() >= self._next_poll and not self._view_requested:
            self._next_poll = time.monotonic() + _SECONDS_BETWEEN_POLLS
            view = View(state.table, self.screen.seat if self.screen else None)
            self._client.send(
                view, partial(self._on_polled_view, view.seat), on_error=lambda _: None
            )
        return max(self._next_poll, time.monotonic())

    def _on_polled_view(self, seat: int | None, seen: TableView) -> None:
        self.table_state.apply_view(seen)
        if self.screen and self.screen.seat == seat:
            self.screen.view = other_servers.typed_view(
                self._client.registry, seen, self.table_state.spec
            )

    def _animate_push(self, push: Seated | Prompt[Any] | TableEvent | Result) -> Animation:
        state = self.table_state
        match push:
            case Seated():
                state.apply_seated(push)
            case Prompt():
                state.prompts[push.seat] = push
            case TableEvent():
                yield from self._animate_event(push.event)
            case Result():
                self._on_result(push)

    def _on_result(self, result: Result) -> None:
        self.result = result
        self.table_state.apply_result(result)
        if self.screen:
            self.screen.on_result(result)
            if closing_message := self.screen.closing_message(result):
                self.messages.add(closing_message, "gold")
        self._add_messages(
            self.table_state.running_score(), *self.table_state.rating_changes(result)
        )
        if not self._follows_events:
            self.request_view()

    def _add_messages(self, *messages: str) -> None:
        for message in filter(None, messages):
            self.messages.add(message, "gold")

    def _animate_event(self, event: events.Event) -> Animation:
        state, screen = self.table_state, self.screen
        prompt_closed = isinstance(event, events.TimedOut | events.Resigned)
        prompt_closed = prompt_closed and getattr(event, "seat", None) in state.mine
        beats = list(state.narrate(event))
        if isinstance(event, events.TABLE_EVENTS):
            yield from _sentences(beats)
        else:
            sentences = self.screen_class.describe(event, state.scene)
            if sentences is None:
                # A beat of several lines is a drawing, which does not belong in the message box.
                sentences = _sentences(beat for beat in beats if "\n" not in beat.text.strip())
            yield from screen.animate(event, sentences) if screen else sentences
        if screen and prompt_closed:
            screen.cancel_prompt()
        if (prompt_closed or isinstance(event, events.Start)) and not self._view_requested:
            self.request_view()

    def _present(self, screen: GameScreen[Any], prompt: Prompt[Any]) -> Animation:
        self._presented = prompt
        yield from screen.prepare(prompt)
        forced = self.table_state.forced_move(prompt, self._client.settings)
        if forced:
            yield Pause(1)
        screen.prompt = prompt
        if forced:
            self.move(forced)


def _sentences(beats: Iterable[Beat]) -> list[str]:
    return [_on_one_line(beat.text) for beat in beats if not beat.fleeting]


def _on_one_line(text: str) -> str:
    """The message box does its own wrapping."""
    return " ".join(text.split())
