"""Who is at the keyboard, which tables they have, and what each push does to the screen."""

from collections.abc import Generator, Sequence
from typing import TypeAlias, TypeVar, cast

from parlour_protocol.codec import plain
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Start
from parlour_protocol.pushes import (
    Bye,
    ByeReason,
    Prompt,
    Push,
    Rematch,
    Result,
    Seated,
    TableEvent,
)
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok
from parlour_protocol.requests import Request
from parlour_protocol.settings import Settings
from parlour_protocol.text.mistake import Mistake
from parlour_protocol.text.renderer import Beat
from parlour_protocol.text.scene import Scene
from parlour_protocol.text.screen import BELL, Screen
from parlour_protocol.text.table_state import TableState
from parlour_protocol.validation import ValidationError, structure

T = TypeVar("T")
OkT = TypeVar("OkT", bound=Ok)
Script: TypeAlias = Generator[Request[Ok], Ok | Error, T]
"""A command that makes requests. It goes on after each reply, before the pushes that follow it."""

_FAREWELLS: dict[ByeReason, str] = {
    "replaced": "You have logged in somewhere else, so this connection ends.",
    "shutdown": "The server is shutting down. Your games are saved.",
    "too_slow": "Too much output was left unread, so this connection ends. Your games are saved.",
    "full": "The server is full. Try again later.",
}
# The server's errors are worded for somebody who has sent JSON.
_PLAIN_WORDS = {
    "`text`": "What you say",
    "`options.": "`",
    "`set.": "`",
    "`": "'",
    "be an integer": "be a whole number",
    "be true or false": "be on or off",
    ", not a string.": ".",
}


def ask(request: Request[OkT], **advice: str) -> Script[OkT]:
    """The `ok` that answers a request. Raises a Refusal in place of an error.

    The request first goes through the checks that it would meet as JSON. `advice` has, by error
    code, a sentence to add to the server's.
    """
    try:
        checked = structure(plain(request), type(request))
    except ValidationError as error:
        raise Refusal("bad_request", str(error)) from None
    answer = yield checked
    if isinstance(answer, Error):
        raise Refusal(answer.code, f"{answer.message} {advice.get(answer.code, '')}".rstrip())
    return cast(OkT, answer)


class Session:
    def __init__(self, registry: GameRegistry) -> None:
        self.registry = registry
        self.screen = Screen()
        self.name: str | None = None
        self.token: str | None = None
        self.has_password = False
        self.knows_way_back = False
        """Whether the person has been shown a code, or has typed a code or a password."""
        self.sittings: dict[str, TableState] = {}
        """The unfinished tables at which the player sits or watches."""
        self.at: str | None = None
        """The table on the screen, or None at the menu. A finished table stays until it is left."""
        self.finished: TableState | None = None
        """The last table that was seen to end."""
        self.to_repeat: str | None = None
        """The table that `again` means, if it is known."""
        self.reminded: set[str] = set()
        """The tables of which the person knows that they wait for a move."""
        self.doubted: set[str] = set()
        """During a login: the tables that may belong only to the player that this was before."""
        self.closed = False

    @property
    def settings(self) -> Settings:
        return self.screen.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.screen.settings = settings
        if self.sitting:
            self.sitting.restage(settings)

    @property
    def scene(self) -> Scene:
        """For drawing what belongs to no table."""
        return Scene((), (), self.settings)

    @property
    def sitting(self) -> TableState | None:
        """The unfinished table on the screen."""
        return self.sittings.get(self.at) if self.at else None

    def seated(self) -> TableState:
        """The table on the screen. Raises a Mistake unless the player has a seat at it."""
        if self.sitting and self.sitting.mine:
            return self.sitting
        if self.sitting:
            raise Mistake("You are only watching this table. Type leave for the menu.")
        if self.at:
            raise Mistake("The game is over. Type again for another, or press Enter for the menu.")
        raise Mistake("You are not at a table. Type the name of a game to start one.")

    def add_table(self, table: str, game: str, players: Sequence[str | None]) -> TableState:
        definition = self.registry[game]
        self.sittings[table] = TableState(table, definition.spec, players, definition.text)
        return self.sittings[table]

    def go_to(self, table: str | None) -> None:
        self.at = table
        if self.sitting:
            self.sitting.arrive(self.settings)
            self.reminded.discard(self.sitting.table)

    def show(self, text: Beat | str) -> None:
        self.screen.show(text)

    def complain(self, message: str) -> None:
        for jargon, plain_words in _PLAIN_WORDS.items():
            message = message.replace(jargon, plain_words)
        self.show(BELL * self.settings.bell + self.scene.paint(message, "red"))

    def hear(self, push: Push, now: float) -> None:
        match push:
            case TableEvent(table, _, event) if sitting := self.sittings.get(table):
                if table == self.at:
                    for beat in sitting.narrate(event):
                        self.show(beat)
                else:
                    sitting.follow(event)
                    if isinstance(event, Start):
                        self._remind(sitting, "has begun")
            case Prompt(table) if sitting := self.sittings.get(table):
                sitting.prompts[push.seat], sitting.asked_at[push.seat] = push, now
                if table != self.at:
                    self._remind(sitting, "waits for your move")
            case Seated():
                self._sit(push)
            case Result(table) if sitting := self.sittings.pop(table, None):
                self._finish(sitting, push)
            case Rematch(_, game, previous, player):
                self.to_repeat = previous
                self.show(f"{player} wants another game of {game}. Type again to sit down.")
            case Bye(reason):
                self._close(reason)

    def _sit(self, push: Seated) -> None:
        if push.table not in self.sittings or push.table in self.doubted:
            self.doubted.discard(push.table)
            self.add_table(push.table, push.game, push.players)
        sitting = self.sittings[push.table]
        sitting.players, sitting.fixed = list(push.players), push.fixed
        sitting.mine = sorted({*sitting.mine, push.seat})
        sitting.played_here = True
        sitting.restage(self.settings)
        if push.table != self.at:
            # This is a returning player, who is about to be shown all their games.
            self.reminded.add(push.table)

    def _remind(self, sitting: TableState, news: str) -> None:
        table = sitting.table
        if table not in self.reminded:
            self.reminded.add(table)
            self.show(f"{sitting.spec.title} {news}. To go back to it: join {table}")

    def _finish(self, sitting: TableState, result: Result) -> None:
        sitting.over = True
        self.reminded.discard(sitting.table)
        if sitting.played_here:
            self.to_repeat = sitting.table
        if sitting.table != self.at:
            self.show(f"{sitting.spec.title} has ended. To see how: watch {sitting.table}")
            return
        self.finished = sitting
        self.show(Beat(sitting.last_screen(result), wait=1))
        again = "Type again for another game, or press" if sitting.played_here else "Press"
        self.show(f"{again} Enter for the menu.")

    def _close(self, reason: ByeReason) -> None:
        self.closed = True
        self.screen.hurry()
        self.show(_FAREWELLS[reason])
        if self.token and reason != "replaced":
            self.show(self.way_back())

    def way_back(self) -> str:
        self.knows_way_back = True
        way = f"To come back later, connect and type: resume {self.token}"
        return f"{way}\nOr type login {self.name} and your password." if self.has_password else way
