"""The tables to resume, join or watch."""

import time
from collections.abc import Sequence
from functools import partial

from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import Entry
from parlour_clients.screen.lobby.form import GAP, Form
from parlour_clients.screen.menu import Row
from parlour_clients.screen.page import Legend
from parlour_clients.screen.table import go_to_table
from parlour_protocol.replies import State, TableInfo, TableList, TableView
from parlour_protocol.requests import Join, Tables, View, Watch
from parlour_protocol.text.sitting import told_apart

# The server does not announce new tables, so it is asked.
_SECONDS_BETWEEN_LOOKS = 2
_LISTED: tuple[State, ...] = "waiting", "playing"


def saved_games(client: Client) -> list[Row[object]]:
    """The one that was left last comes first."""
    return [
        Row(
            "Resume",
            f"{sitting.spec.title} at table {table}  {sitting.standing()}",
            partial(go_to_table, client, table, sitting.spec.name),
        )
        for table, sitting in reversed(client.sittings.items())
        if sitting.mine
    ]


class TablesPage(Form):
    title = "Tables"
    label_width = 8

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._lists: dict[State, Sequence[TableInfo]] = {}
        self._next_look = 0.0

    def tick(self) -> float:
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
            for state in _LISTED:
                self.client.ask(Tables(state=state), partial(self._list, state))
        return self._next_look

    def _list(self, state: State, reply: TableList) -> None:
        before = self.menu.current if len(self._lists) == len(_LISTED) else None
        self._lists[state] = reply.tables
        if before:
            self.menu.point_at(lambda row: row.value == before.value)

    def rows(self) -> list[Row[object]]:
        client = self.client
        others = [info for state in _LISTED for info in self._lists.get(state, ())]
        rows = saved_games(client)
        rows += [self._row(info) for info in others if info.table not in client.sittings]
        empty = Row[object]("There are none. To host one, choose a game and leave a seat open.")
        entry = partial(client.open, Entry(client, "The table's code", self._find))
        code = Row[object]("Code", "Type the code of a private table.", entry, key="C")
        return [*(rows or [empty]), GAP, code]

    def _row(self, info: TableInfo) -> Row[object]:
        title = game.title if (game := self.client.games.get(info.game)) else info.game
        about = f"{title} at table {info.table}  {', '.join(told_apart(info.players))}"
        if info.state == "waiting":
            join = partial(self._join, info.table, info.game)
            return Row("Join", about, join, note="Enter takes the first open seat.")
        return Row("Watch", about, partial(self._watch, info.table))

    def _find(self, code: str) -> None:
        table = code.strip().lower()

        def found(seen: TableView) -> None:
            if table in self.client.sittings:
                go_to_table(self.client, table, seen.game or "")
            elif None in seen.players:
                self._join(table, seen.game or "")
            else:
                self._watch(table)

        self.client.ask(View(table), found)

    def _join(self, table: str, game: str) -> None:
        self.client.ask(Join(table), lambda _: go_to_table(self.client, table, game))

    def _watch(self, table: str) -> None:
        self.client.ask(
            Watch(table),
            lambda seen: go_to_table(self.client, table, seen.game or "", seen.players),
        )

    def legend(self) -> Legend:
        return ("↑↓", "move"), ("Enter", "choose"), ("C", "type a code"), ("Esc", "back")
