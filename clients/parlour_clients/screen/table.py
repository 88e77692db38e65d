"""The page for a table: the game's stage, and the keys that every game has."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from parlour_clients.screen import fallbacks
from parlour_clients.screen.cards import with_tens
from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import Confirmation, Entry, Reading
from parlour_clients.screen.follower import Follower
from parlour_clients.screen.menu import rows_moved
from parlour_clients.screen.pacing import Hold
from parlour_clients.screen.page import Legend, Page
from parlour_clients.screen.picture import Picture
from parlour_clients.screen.records import record_of, tally
from parlour_clients.screen.stranger import sitting_at
from parlour_protocol.games.spec import GameStats
from parlour_protocol.pushes import Push
from parlour_protocol.replies import Advice, Created, Error, Statistics
from parlour_protocol.requests import Again, Hint, Invite, Leave, Resign, Say, Stats
from parlour_protocol.text import seating

SPEEDS = (0, 50, 100, 200, 300, 400, 600, 800, 1200, 2000)
"""The values of the `speed` setting that the keys step through."""

_EVERY_GAME = """\
Tab        a hint, with its reason; Tab again plays it
T          talk to the table
+ and -    faster and slower; any other key skips a pause
PgUp PgDn  earlier and later messages
X          resign, or give up your seat before the start
F          before the start: give the open seats to the house
A and S    when the game is over: play again, and see your statistics
Esc        back to the lobby: the game is saved"""
_SCROLLING = ("page up", "page down", "wheel up", "wheel down")


def next_speed(speed: int, step: int) -> int:
    """The next longer pause for 1, and the next shorter for -1."""
    return next((each for each in SPEEDS[::step] if (each - speed) * step > 0), speed)


def go_to_table(client: Client, table: str, game: str, players: Sequence[str | None] = ()) -> None:
    """The lobby's pages, or the last table, make way for it."""
    client.go_home()
    sitting = client.sittings.pop(table, None) or sitting_at(client.registry, table, game, players)
    if client.pages:  # The person may have quit while the server was answering.
        client.open(TablePage(client, Follower(client, sitting)))


class TablePage(Page):
    def __init__(self, client: Client, follower: Follower) -> None:
        self._client = client
        self._follower = follower
        self._sitting = follower.sitting
        self._interrupted = False
        self._summed_up = False
        self._record = ""
        self.title = f"{self._sitting.spec.title}, table {self._sitting.table}"

    def take(self, push: Push) -> bool:
        return self._follower.take(push)

    def refresh(self) -> None:
        if self._interrupted:
            self._follower.rejoin()
        else:
            self._follower.look()

    def settle(self) -> None:
        client, sitting = self._client, self._sitting
        self._follower.pacer.rush()
        if self in client.pages:
            self._interrupted = True
            sitting.prompts.clear()
            if self._follower.stage:
                self._follower.stage.interrupt()
        elif sitting.mine and not sitting.over:
            client.sittings[sitting.table] = sitting
        elif not sitting.over:
            client.ask(Leave(sitting.table))

    def tick(self) -> float:
        follower = self._follower
        due = follower.tick()
        if follower.result and self._sitting.played_here and not self._summed_up:
            self._summed_up = True
            self._client.ask(Stats(), self._sum_up)
        if 0 < (left := follower.seconds_left()) < math.inf:
            due = min(due, time.monotonic() + left % 1)
        return min(due, follower.stage.idle()) if follower.stage else due

    def _sum_up(self, reply: Statistics) -> None:
        if isinstance(figures := reply.stats.get(self._sitting.spec.name), GameStats):
            self._record = record_of(self._client.registry, self._sitting.spec.name, figures)
            if not self._sitting.fixed:
                self._follower.messages.add(tally(figures), "green")

    def _show_record(self) -> None:
        title = f"{self._sitting.spec.title}: your statistics"
        self._client.open(Reading(self._client, title, self._record))

    def draw(self, picture: Picture) -> None:
        if self._follower.stage:
            self._follower.stage.draw(picture)
        elif None in self._sitting.players:
            self._draw_waiting_room(picture)

    def _draw_waiting_room(self, picture: Picture) -> None:
        sitting, connection = self._sitting, self._client.connection
        half = picture.height * 2 // 3
        room = picture.part(0, 0, height=half).fill("felt").middle(70, len(sitting.players) + 6)
        room.centre(0, f"Table {sitting.table}", "gold")
        for seat, name in enumerate(sitting.players):
            shown = sitting.scene.name(seat) if name else "(open)"
            room.put(27, 2 + seat, f"Seat {seat + 1}   {shown}", "strong" if name else "soft")
        room.centre(room.height - 3, "A friend picks it, or gives its code, under Tables,")
        room.centre(room.height - 2, f"or on nc types: join {sitting.table}")
        if connection:
            room.centre(room.height - 1, f"The server is {connection.address}.", "soft")
        self._follower.messages.draw(picture.part(0, half))

    def caption(self) -> str:
        follower, sitting = self._follower, self._sitting
        if follower.result:
            return sitting.last_screen(evolve(follower.result, detail=None)).strip()
        if isinstance(follower.pacer.waiting, Hold) and sitting.mine:
            return with_tens(follower.pacer.waiting.caption)
        if follower.stage and (prompt := follower.prompt):
            who = f"{sitting.scene.name(prompt.seat)}: " if len(sitting.mine) > 1 else ""
            left = follower.seconds_left()
            clock = "" if left == math.inf else f"  [{math.ceil(left)} s]"
            return with_tens(f"{who}{follower.stage.question(prompt)}{clock}")
        if sitting.players and not sitting.mine:
            return "You are watching."
        is_held_up = follower.pacer.idle and (sitting.awaited or not sitting.running)
        return f"{sitting.question()}." if is_held_up else ""

    def legend(self) -> Legend:
        follower, sitting = self._follower, self._sitting
        always = ("?", "help"), ("Esc", "leave")
        if follower.result:
            return *[("A", "play again"), ("S", "statistics")] * sitting.played_here, *always
        if not sitting.mine:
            return ("+", "faster"), ("-", "slower"), *always
        if not follower.stage:
            return ("F", "fill with the house"), ("X", "give up the seat"), ("T", "talk"), *always
        if isinstance(follower.pacer.waiting, Hold):
            return ("Space", "go on"), ("T", "talk"), *always
        return *follower.stage.legend(), ("Tab", "hint"), ("T", "talk"), *always

    def press(self, key: str) -> None:
        follower = self._follower
        if command := self._commands().get(key):
            command()
        elif key in _SCROLLING:
            follower.messages.scroll(max(-3, min(3, rows_moved(key))))
        elif isinstance(follower.pacer.waiting, Hold):
            follower.pacer.nudge()
        elif follower.stage:
            follower.press(follower.stage, key)

    def _commands(self) -> dict[str, Callable[[], object]]:
        client, sitting = self._client, self._sitting
        commands: dict[str, Callable[[], object]] = {
            "esc": client.close,
            "?": self._help,
            "+": partial(self._change_speed, -1),
            "=": partial(self._change_speed, -1),
            "-": partial(self._change_speed, 1),
        }
        if sitting.over and sitting.played_here:
            commands |= {"a": self._again, "s": self._show_record}
        elif sitting.mine:
            commands |= {"t": self._talk, "x": self._give_up}
            if self._follower.prompt:
                commands["tab"] = self._hint
            if not sitting.running:
                commands["f"] = self._fill
        return commands

    def _help(self) -> None:
        spec, games = self._sitting.spec, self._client.games
        stage = self._follower.screen_class
        rules = games[spec.name].rules if spec.name in games else ""
        text = "\n\n".join(filter(None, (f"{stage.keys}\n{_EVERY_GAME}", rules, stage.appendix)))
        self._client.open(Reading(self._client, f"{spec.title}: keys and rules", text))

    def _change_speed(self, step: int) -> None:
        speed = next_speed(self._client.settings.speed, step)
        self._client.prefer(speed=speed)
        self._follower.messages.add(f"Speed: {speed} ms a move.")

    def _talk(self) -> None:
        def say(text: str) -> None:
            if text.strip():
                self._client.ask(Say(self._sitting.table, text))

        self._client.open(Entry(self._client, "Say to the table", say))

    def _hint(self) -> None:
        follower = self._follower
        stage, prompt = follower.stage, follower.prompt
        assert stage, "there is a prompt"
        assert prompt, "the key is offered only when there is one"

        def advised(advice: Advice) -> None:
            if follower.prompt is prompt:
                stage.advise(advice.action)
                hint = stage.reworded(f"Hint: {advice.action}. {advice.why}")
                self._client.remark(f"{hint} Tab again plays it.")

        if stage.advice:
            follower.move(stage.advice)
        else:
            self._client.remark("The expert is thinking...")
            self._client.ask(Hint(prompt.table, prompt.turn), advised)

    def _give_up(self) -> None:
        client, sitting = self._client, self._sitting
        if not sitting.running:
            client.ask(Leave(sitting.table), lambda _: self._stand_up())
            return
        seat = sitting.viewpoint
        who = f" for {sitting.scene.name(seat or 0)}" if len(sitting.mine) > 1 else ""
        resign = partial(client.ask, Resign(sitting.table, seat), self._hurry)
        client.open(Confirmation(client, f"Resign this game{who}?", resign))

    def _hurry(self, _: object) -> None:
        self._follower.pacer.rush()

    def _stand_up(self) -> None:
        self._sitting.mine.clear()
        self._client.sittings.pop(self._sitting.table, None)
        self._client.go_home()

    def _fill(self) -> None:
        sitting = self._sitting
        open_seats = sitting.players.count(None)
        for sitter in seating.fillers(sitting.spec, (), self._client.settings, open_seats):
            self._client.ask(Invite(sitting.table, sitter.player, label=sitter.label))

    def _again(self) -> None:
        client, sitting = self._client, self._sitting

        def made(reply: Created) -> None:
            go_to_table(client, reply.table, sitting.spec.name)

        def refused(error: Error) -> None:
            if error.code == "unknown_type" and (stage := self._follower.stage):
                client.ask(fallbacks.rematch(sitting, stage.view), made)
            else:
                client.complain(error.message)

        client.ask(Again(sitting.table), made, refused)
