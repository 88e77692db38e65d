"""The page that lists the tables to resume, join or watch."""

import time
from collections.abc import Mapping, Sequence
from functools import partial

from parlour_clients.screen import other_servers
from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import ConfirmDialog, InputDialog
from parlour_clients.screen.lobby.menu_page import GAP, Form
from parlour_clients.screen.menu import Row
from parlour_clients.screen.page import Legend
from parlour_clients.screen.table_page import go_to_table
from parlour_protocol.replies import OptionInfo, TableInfo, TableList, TableView
from parlour_protocol.requests import Join, Ping, Tables, View, Watch
from parlour_protocol.text.arguments import format_terms
from parlour_protocol.text.table_state import listed_terms, told_apart

# The server does not announce new tables, so the list is polled.
_SECONDS_BETWEEN_POLLS = 2


def _about(title: str, table: str, details: str) -> str:
    return f"{title} at table {table}{': ' if details else ''}{details}"


def saved_games(client: Client) -> list[Row[object]]:
    """The one that was left last comes first."""
    return [
        Row(
            "Resume",
            _about(state.spec.title, table, state.summary()),
            partial(go_to_table, client, table, state.spec.name),
        )
        for table, state in reversed(client.table_states.items())
        if state.mine
    ]


class TablesPage(Form):
    title = "Tables"
    label_width = 8

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._listed: Sequence[TableInfo] = ()
        self._next_poll = 0.0

    def tick(self) -> float:
        if time.monotonic() >= self._next_poll:
            self._next_poll = time.monotonic() + _SECONDS_BETWEEN_POLLS
            self.client.send(Tables(state="waiting"), self._ask_for_the_rest)
        return self._next_poll

    def _ask_for_the_rest(self, waiting: TableList) -> None:
        """A separate request, since in one list the running games could crowd out the others."""
        self.client.send(Tables(state="playing"), partial(self._list, waiting))

    def _list(self, waiting: TableList, playing: TableList) -> None:
        before = self.menu.current if self._listed else None
        self._listed = [*waiting.tables, *playing.tables]
        if before:
            self.menu.point_at(lambda row: row.value == before.value)

    def rows(self) -> list[Row[object]]:
        client = self.client
        rows = saved_games(client)
        rows += [self._row(info) for info in self._listed if info.table not in client.table_states]
        empty = Row[object]("There are none. To host one, choose a game and leave a seat open.")
        entry = partial(client.open, InputDialog(client, "The table's code", self._find))
        code = Row[object]("Code", "Type the code of a private table.", entry, key="C")
        return [*(rows or [empty]), GAP, code]

    def _row(self, info: TableInfo) -> Row[object]:
        players = ", ".join(told_apart(info.players))
        about = _about(self.client.title_of(info.game), info.table, players)
        if info.state == "waiting":
            join = partial(self._join, info.table, info.game)
            terms = listed_terms(info, self._options_of(info.game))
            note = f"Options: {terms}. " * bool(terms) + "Enter takes the first open seat."
            return Row("Join", about, join, note=note, meaning=terms)
        return Row("Watch", about, partial(self._watch, info.table, info.game))

    def _options_of(self, game: str) -> Mapping[str, OptionInfo]:
        return self.client.games[game].options if game in self.client.games else {}

    def _find(self, code: str) -> None:
        table = code.strip().lower()

        def found(seen: TableView) -> None:
            game = other_servers.identify_game(self.client.registry, seen)
            if table in self.client.table_states:
                go_to_table(self.client, table, game)
            elif None in seen.players:
                join = partial(self._join, table, game)
                terms = format_terms(seen.options or {}, self._options_of(game), seen.clock)
                if terms := f"{terms}{' rated' * seen.rated}".strip():
                    self.client.open(ConfirmDialog(self.client, f"Sit down, with {terms}?", join))
                else:
                    join()
            else:
                self._watch(table, game)

        self.client.send(View(table), found)

    def _join(self, table: str, game: str) -> None:
        def sit(_: object) -> None:
            go_to_table(self.client, table, game)

        # If the game is not known yet, `seated` names it before the reply to a ping.
        self.client.send(Join(table), sit if game else lambda _: self.client.send(Ping(), sit))

    def _watch(self, table: str, game: str) -> None:
        client = self.client
        client.send(Watch(table), lambda seen: go_to_table(client, table, game, seen.players))

    def legend(self) -> Legend:
        return ("↑↓", "move"), ("Enter", "choose"), ("C", "type a code"), ("Esc", "back")
