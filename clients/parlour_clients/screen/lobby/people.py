"""The pages for finding opponents, and for talking to, inviting or ignoring somebody."""

import time
from collections.abc import Sequence
from functools import partial

from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import InputDialog, TextDialog
from parlour_clients.screen.lobby.menu_page import GAP, Form
from parlour_clients.screen.lobby.new_table import CLOCKS
from parlour_clients.screen.lobby.social import SECONDS_BETWEEN_POLLS, Social
from parlour_clients.screen.menu import Row, cycle_choice
from parlour_clients.screen.table_page import go_to_table, invite
from parlour_protocol.replies import Created, IgnoreList, PlayerList
from parlour_protocol.requests import Create, Ignore, Seek, Tell, Who
from parlour_protocol.text.arguments import format_value

_QUEUES_SHOWN = 20


class _GameForm(Form):
    """A form on which one chooses a game for several players."""

    label_width = 22

    def __init__(self, client: Client, social: Social) -> None:
        super().__init__(client)
        self._social = social
        self._games = [name for name, game in client.games.items() if game.seats[1] > 1]
        self._game = min(self._games, key=lambda name: client.games[name].seats[1], default="")

    def _game_row(self) -> Row[object]:
        def adjust(step: int) -> None:
            self._game = cycle_choice(self._games or [""], self._game, step)

        return Row("  Game", self.client.title_of(self._game), adjust=adjust)


class PeoplePage(_GameForm):
    title = "People"

    def __init__(self, client: Client, social: Social) -> None:
        super().__init__(client, social)
        self._clock = 0
        self._rated = False
        self._here: Sequence[str] = ()
        self.ignored: Sequence[str] = ()
        self._next_poll = 0.0

    def refresh(self) -> None:
        self.client.send(Ignore(), self.on_ignored)

    def on_ignored(self, reply: IgnoreList) -> None:
        self.ignored = reply.ignored

    def tick(self) -> float:
        if time.monotonic() >= self._next_poll:
            self._next_poll = time.monotonic() + SECONDS_BETWEEN_POLLS
            self.client.send(Who(), self._on_who)
        return min(self._next_poll, self._social.poll())

    def _on_who(self, reply: PlayerList) -> None:
        """Newcomers go last, so that no name moves from under the highlight."""
        names = {each.name for each in reply.players if not each.offers} - {self.client.name}
        self._here = [
            name for name in dict.fromkeys([*self._here, *sorted(names)]) if name in names
        ]

    def rows(self) -> list[Row[object]]:
        people = [self._person_row(name) for name in dict.fromkeys([*self._here, *self.ignored])]
        said = "\n".join(reversed(self._social.messages)) or "There are none yet."
        read = partial(self.client.open, TextDialog(self.client, "Messages, newest first", said))
        name = partial(self.client.open, InputDialog(self.client, "Their name", self._open))
        return [
            *self._seek_rows(),
            *self._social.rows(_QUEUES_SHOWN),
            GAP,
            Row("Messages", "What you have told and been told.", read, key="M"),
            Row("Name", "Type somebody's name.", name, key="N"),
            *(people or [Row[object]("Nobody else is here.")]),
        ]

    def _seek_rows(self) -> list[Row[object]]:
        def adjust_clock(step: int) -> None:
            self._clock = cycle_choice(CLOCKS, self._clock, step)

        def adjust_rated(_: int) -> None:
            self._rated = not self._rated

        seek = partial(self._social.seek, Seek(self._game, self._rated, self._clock))
        note = "Waits for others who want the same. The nearest to your rating come first."
        return [
            Row("Find opponents", choose=seek, key="F", note=note),
            self._game_row(),
            Row("  Clock", f"{self._clock} s" if self._clock else "none", adjust=adjust_clock),
            Row("  Rated", format_value(self._rated), adjust=adjust_rated),
        ]

    def _person_row(self, name: str) -> Row[object]:
        about = "is ignored" if name in self.ignored else "is here"
        return Row(name, about, partial(self._open, name), note="Tell, invite or ignore.")

    def _open(self, name: str) -> None:
        if name.strip():
            self.client.open(_PersonPage(self.client, self._social, self, name.strip()))


class _PersonPage(_GameForm):
    def __init__(self, client: Client, social: Social, people: PeoplePage, name: str) -> None:
        super().__init__(client, social)
        self._people = people
        self.title = self._name = name

    def rows(self) -> list[Row[object]]:
        client, name = self.client, self._name
        tell = partial(client.open, InputDialog(client, f"Tell {name}", self._tell))
        is_ignored = name.casefold() in map(str.casefold, self._people.ignored)
        ignore = partial(client.send, Ignore(name, undo=is_ignored), self._people.on_ignored)
        note = "It stops their talk and invitations, and you are not paired with them."
        return [
            Row("Tell", "Send a message.", tell, key="T"),
            Row("Invite", "Open a table, and ask them to it.", self._invite, key="I"),
            self._game_row(),
            Row("Stop ignoring" if is_ignored else "Ignore", "", ignore, key="X", note=note),
        ]

    def _tell(self, text: str) -> None:
        def sent(_: object) -> None:
            self._social.messages.append(f"You tell {self._name}: {text.strip()}")
            self.client.show_notice(self._social.messages[-1])

        if text.strip():
            self.client.send(Tell(text, self._name), sent)

    def _invite(self) -> None:
        client, game = self.client, self._game

        def created(reply: Created) -> None:
            go_to_table(client, reply.table, game)
            invite(client, reply.table, self._name)

        others = max(2, client.games[game].seats[0]) - 1 if game else 0
        options = client.settings.options.get(game)
        client.send(Create(game, options, ["me", *["open"] * others], private=True), created)
