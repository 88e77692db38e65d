"""The page for a table: the game's screen, and the keys that every game has."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from parlour_clients.screen import other_servers
from parlour_clients.screen.animation import WaitForKey
from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.cards import with_tens
from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import ConfirmDialog, InputDialog, TextDialog
from parlour_clients.screen.frame import LEAST_WIDTH
from parlour_clients.screen.generic_renderer import new_table_state
from parlour_clients.screen.message_box import SCROLLING_KEYS
from parlour_clients.screen.move_ranking import MoveRanking
from parlour_clients.screen.page import Legend, Page
from parlour_clients.screen.palette import Foreground
from parlour_clients.screen.review.finished_game import FinishedGame
from parlour_clients.screen.review.review_page import ReviewPage
from parlour_clients.screen.statistics_text import describe_statistics, played_and_won
from parlour_clients.screen.table_controller import TableController
from parlour_protocol.games.spec import GameStats
from parlour_protocol.pushes import Push
from parlour_protocol.replies import Advice, Created, Error, Statistics
from parlour_protocol.requests import (
    Again,
    CallStandIn,
    Hint,
    Invite,
    Leave,
    Resign,
    Say,
    SendInvitation,
    Stats,
    Tell,
)
from parlour_protocol.text import default_seats
from parlour_protocol.text.hint_wording import NO_VALUES

SPEEDS = (0, 50, 100, 200, 300, 400, 600, 800, 1200, 2000)
"""The values of the `speed` setting that the keys step through."""

_SHARED_KEYS = """\
Tab        a hint, with its reason; Tab again plays it
Shift-Tab  all your moves, with what each would cost; Enter there says why
T          talk to the table; watchers talk among themselves
+ and -    faster and slower; any other key skips a pause
PgUp PgDn  earlier and later messages
X          resign, or give up your seat before the start
F          before the start: give the open seats to the house
I          before the start: invite somebody who is connected
G          while you wait for somebody who has gone: let the house stand in
A and S    when the game is over: play again, and see your statistics
R          when the game is over: review it, and step through it
Esc        back to the lobby: the game is saved"""


def next_speed(speed: int, step: int) -> int:
    """The next longer pause if `step` is 1, and the next shorter if it is -1."""
    return next((each for each in SPEEDS[::step] if (each - speed) * step > 0), speed)


def go_to_table(client: Client, table: str, game: str, players: Sequence[str | None] = ()) -> None:
    """Closes every page but the first, and opens this table's page."""
    client.go_home()
    state = client.table_states.pop(table, None) or new_table_state(
        client.registry, table, game, players
    )
    if game in client.games and game not in client.registry:
        state.spec = evolve(state.spec, title=client.games[game].title)
    if client.pages:  # The person may have quit while the server was answering.
        client.open(TablePage(client, TableController(client, state)))


def invite(client: Client, table: str, name: str) -> None:
    if name := name.strip():
        client.send(
            SendInvitation(table, name), lambda _: client.show_notice(f"{name} is invited.")
        )


def open_review(client: Client, table: str, game: str) -> None:
    go_to_retry = partial(go_to_table, client, game=game)
    client.open(ReviewPage(client, FinishedGame(client, table, game, go_to_retry)))


class TablePage(Page):
    def __init__(self, client: Client, controller: TableController) -> None:
        self._client = client
        self._controller = controller
        self.table_state = controller.table_state
        self._interrupted = False
        self._statistics_requested = False
        self._statistics = ""
        self._reason = ""
        """A hint's reason that is too long for the caption. It is shown until the next key."""

    def handle_push(self, push: Push) -> bool:
        return self._controller.handle_push(push)

    def add_message(self, text: str, foreground: Foreground) -> None:
        self._controller.messages.add(text, foreground)

    def refresh(self) -> None:
        if self._interrupted:
            self._controller.rejoin()
        else:
            self._controller.request_view()
            self._tell_others(away=False)

    def _tell_others(self, away: bool) -> None:
        """Another server may not know this request, so an error is ignored."""
        if request := self.table_state.step_away(away):
            self._client.send(request, on_error=lambda _: None)

    def suspend(self) -> None:
        client, state = self._client, self.table_state
        self._controller.animation_queue.skip_all()
        if self in client.pages:
            self._interrupted = True
            state.prompts.clear()
            if self._controller.screen:
                self._controller.screen.cancel_prompt()
        elif state.mine and not state.over:
            client.table_states[state.table] = state
            self._tell_others(away=True)
        elif not state.over:
            client.send(Leave(state.table))

    def tick(self) -> float:
        controller, state = self._controller, self.table_state
        due = controller.tick()
        self.title = f"{state.spec.title}, {'rated ' * state.rated}table {state.table}"
        if controller.result and self.table_state.played_here and not self._statistics_requested:
            self._statistics_requested = True
            self._client.send(Stats(), self._on_statistics)
        if 0 < (left := controller.seconds_left()) < math.inf:
            due = min(due, time.monotonic() + left % 1)
        return min(due, controller.screen.tick()) if controller.screen else due

    def _on_statistics(self, reply: Statistics) -> None:
        if isinstance(figures := reply.stats.get(self.table_state.spec.name), GameStats):
            self._statistics = describe_statistics(
                self._client.registry, self.table_state.spec.name, reply
            )
            if not self.table_state.fixed:
                self._controller.messages.add(played_and_won(figures), "green")

    def _show_statistics(self) -> None:
        title = f"{self.table_state.spec.title}: your statistics"
        self._client.open(TextDialog(self._client, title, self._statistics))

    def draw(self, canvas: Canvas) -> None:
        if screen := self._controller.screen:
            screen.draw(canvas)
            if self._reason and screen.hinted_action and screen.prompt:
                screen.draw_reason(canvas, self._reason)
        elif None in self.table_state.players:
            self._draw_waiting_room(canvas)

    def _draw_waiting_room(self, canvas: Canvas) -> None:
        state, connection = self.table_state, self._client.connection
        half = canvas.height * 2 // 3
        room = canvas.part(0, 0, height=half).fill("felt").middle(70, len(state.players) + 6)
        room.centre(0, f"Table {state.table}", "gold")
        room.centre(1, state.terms(state.options), "soft")
        for seat, name in enumerate(state.players):
            shown = state.scene.name(seat) if name else "(open)"
            room.put(27, 2 + seat, f"Seat {seat + 1}   {shown}", "strong" if name else "soft")
        room.centre(room.height - 3, "A friend picks it, or gives its code, under Tables,")
        room.centre(room.height - 2, f"or on nc types: join {state.table}")
        if connection:
            room.centre(room.height - 1, f"The server is {connection.address}.", "soft")
        self._controller.messages.draw(canvas.part(0, half))

    def caption(self) -> str:
        controller, state = self._controller, self.table_state
        if controller.result:
            return f"Game over{state.verdict(controller.result)}"
        if isinstance(controller.animation_queue.waiting, WaitForKey) and state.mine:
            return with_tens(controller.animation_queue.waiting.caption)
        if controller.screen and (prompt := controller.prompt):
            who = f"{state.scene.name(prompt.seat)}: " if len(state.mine) > 1 else ""
            left = controller.seconds_left()
            clock = "" if left == math.inf else f"  [{math.ceil(left)} s]"
            return with_tens(f"{who}{controller.screen.question(prompt)}{clock}")
        if state.players and not state.mine:
            return "You are watching."
        if controller.animation_queue.idle and state.missed:
            return f"{state.question()}. G lets the house play for {state.missed} meanwhile."
        is_held_up = controller.animation_queue.idle and (state.awaited or not state.running)
        return f"{state.question()}." if is_held_up else ""

    def legend(self) -> Legend:
        controller, state = self._controller, self.table_state
        always = ("?", "help"), ("Esc", "leave")
        talk = [("T", "talk")] * (state.has_company or not state.mine)
        if controller.result:
            own = [("A", "play again"), ("S", "statistics")] * state.played_here
            return *own, ("R", "review"), *talk, *always
        if not state.mine:
            return ("+", "faster"), ("-", "slower"), *talk, *always
        if not controller.screen:
            fill = [("F", "fill with the house")] * (state.creator in (None, self._client.name))
            return *fill, ("I", "invite"), ("X", "give up"), *talk, *always
        if state.missed:
            return ("G", "stand-in"), *talk, *always
        if isinstance(controller.animation_queue.waiting, WaitForKey):
            return ("Space", "go on"), *talk, *always
        hint = [("Tab", "hint")] * bool(
            controller.prompt and not (state.has_company or state.rated)
        )
        return *controller.screen.legend(), *hint, *talk, *always

    def press(self, key: str) -> None:
        controller, self._reason = self._controller, ""
        if command := self._commands().get(key):
            command()
        elif key in SCROLLING_KEYS:
            controller.messages.press(key)
        elif isinstance(controller.animation_queue.waiting, WaitForKey):
            controller.animation_queue.skip_wait()
        elif controller.screen:
            controller.press(controller.screen, key)

    def _commands(self) -> dict[str, Callable[[], object]]:
        client, state = self._client, self.table_state
        commands: dict[str, Callable[[], object]] = {
            "esc": client.close,
            "?": self._help,
            "t": self._talk,
            "+": partial(self._change_speed, -1),
            "=": partial(self._change_speed, -1),
            "-": partial(self._change_speed, 1),
        }
        if state.over:
            commands["r"] = partial(open_review, client, state.table, state.spec.name)
        if state.over and state.played_here:
            commands |= {"a": self._again, "s": self._show_statistics}
        elif state.mine:
            commands |= {"x": self._resign_or_leave}
            if state.missed:
                commands["g"] = self._call_stand_in
            if self._controller.prompt:
                commands |= {"tab": self._hint, "shift tab": self._rank_moves}
            if not state.running:
                commands |= {"f": self._fill, "i": self._invite}
        return commands

    def _help(self) -> None:
        spec, games = self.table_state.spec, self._client.games
        screen = self._controller.screen_class
        rules = games[spec.name].rules if spec.name in games else ""
        text = "\n\n".join(
            filter(None, (f"{screen.keys}\n{_SHARED_KEYS}", rules, screen.extra_help))
        )
        self._client.open(TextDialog(self._client, f"{spec.title}: keys and rules", text))

    def _change_speed(self, step: int) -> None:
        speed = next_speed(self._client.settings.speed, step)
        self._client.change_settings(speed=speed)
        self._controller.messages.add(f"Speed: {speed} ms a move.")

    def _talk(self) -> None:
        client, state = self._client, self.table_state

        def tell(text: str) -> None:
            echo = partial(self.add_message, f"You say: {text.strip()}", "blue")
            client.send(Tell(text, table=state.table), lambda _: echo())

        def refused(text: str, error: Error) -> None:
            """Only the server knows if the game is over: its end may not have been shown yet."""
            if error.code == "not_allowed":
                tell(text)
            else:
                client.show_error(error.message)

        def say(text: str) -> None:
            if text.strip() and state.mine:
                client.send(Say(state.table, text), on_error=partial(refused, text))
            elif text.strip():
                tell(text)

        hearers = "table" if state.mine or state.over else "other watchers"
        client.open(InputDialog(client, f"Say to the {hearers}", say))

    def _invite(self) -> None:
        ask = partial(invite, self._client, self.table_state.table)
        self._client.open(InputDialog(self._client, "Whom to invite", ask))

    def _call_stand_in(self) -> None:
        client, state = self._client, self.table_state
        question = f"Let the house play for {state.missed} meanwhile? The game will not be rated."
        client.open(ConfirmDialog(client, question, partial(client.send, CallStandIn(state.table))))

    def _hint(self) -> None:
        controller = self._controller
        screen, prompt = controller.screen, controller.prompt
        assert screen, "there is a prompt"
        assert prompt, "the key is offered only when there is one"

        def advised(advice: Advice) -> None:
            if controller.prompt is prompt:
                screen.show_hint(advice.action)
                action, why = map(screen.format_server_text, (advice.action, advice.why))
                hint = f"Hint: {action}. {why} Tab again plays it."
                if len(hint) > LEAST_WIDTH - 2:
                    hint = f"Hint: {action}. Tab again plays it. Shift-Tab ranks every move."
                    self._reason = why
                self._client.show_notice(hint)

        if screen.hinted_action:
            controller.move(screen.hinted_action)
        else:
            self._client.show_notice("The expert is thinking...")
            self._client.send(Hint(prompt.table, prompt.turn), advised)

    def _rank_moves(self) -> None:
        client, controller = self._client, self._controller
        screen, prompt = controller.screen, controller.prompt
        assert screen, "there is a prompt"
        assert prompt, "the key is offered only when there is one"

        def play(action: str) -> None:
            if controller.prompt is prompt:
                controller.move(action)

        def advised(advice: Advice) -> None:
            client.show_notice("" if advice.values else NO_VALUES)
            if advice.values and controller.prompt is prompt and client.pages[-1] is self:
                client.open(MoveRanking(client, prompt, advice, screen.format_server_text, play))

        client.show_notice("The expert is thinking...")
        client.send(Hint(prompt.table, prompt.turn), advised)

    def _resign_or_leave(self) -> None:
        client, state = self._client, self.table_state
        if not state.running:
            client.send(Leave(state.table), lambda _: self._on_seat_left())
            return
        seat = state.viewpoint
        who = f" for {state.scene.name(seat or 0)}" if len(state.mine) > 1 else ""
        resign = partial(client.send, Resign(state.table, seat), self._hurry)
        client.open(ConfirmDialog(client, f"Resign this game{who}?", resign))

    def _hurry(self, _: object) -> None:
        self._controller.animation_queue.skip_all()

    def _on_seat_left(self) -> None:
        self.table_state.mine.clear()
        self._client.table_states.pop(self.table_state.table, None)
        self._client.go_home()

    def _fill(self) -> None:
        state = self.table_state
        open_seats = state.players.count(None)
        for sitter in default_seats.opponents_to_fill(
            state.spec, (), self._client.settings, open_seats
        ):
            self._client.send(Invite(state.table, sitter.player, label=sitter.label))

    def _again(self) -> None:
        client, state = self._client, self.table_state

        def made(reply: Created) -> None:
            go_to_table(client, reply.table, state.spec.name)

        def refused(error: Error) -> None:
            if error.code == "unknown_type" and (screen := self._controller.screen):
                client.send(other_servers.rematch_request(state, screen.view), made)
            else:
                client.show_error(error.message)

        client.send(Again(state.table), made, refused)
