"""Gives the scripted server's normal reply to each request from the client."""

from collections.abc import Sequence
from typing import TypeAlias

from parlour_clients.conformance.checks import Failed
from parlour_clients.conformance.client.scripted_table import ScriptedTable
from parlour_clients.conformance.patterns import Message
from parlour_protocol import requests
from parlour_protocol.codec import plain
from parlour_protocol.errors import Refusal
from parlour_protocol.games import chessguess, cribbage, gambler, hearts, pairs
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.names import HOUSE
from parlour_protocol.replies import Ok
from parlour_protocol.settings import Settings
from parlour_protocol.wording import listed, quoted

Answer: TypeAlias = tuple[Message, list[Message]]
"""The fields of an `ok`, and the pushes that follow it."""

# The games that have a referee to deal them, whatever other games are installed.
_SPECS = {
    spec.name: spec
    for spec in (hearts.SPEC, cribbage.SPEC, pairs.SPEC, gambler.SPEC, chessguess.SPEC)
}
_TOKEN = "q7c2-m9xd-4hkt-b3wf-r8ne"
# The clock at tables that the client did not create. It is ample, and has a fraction on purpose.
_CLOCK = 599.5
_FIXED_ANSWERS: dict[str, Message] = {
    "info": {"server": "parlour check client", "version": "1", "limits": {}, "house": HOUSE},
    "games": {"games": [plain(spec.info()) for spec in _SPECS.values()]},
    "who": {"players": [{"name": name, "offers": list(_SPECS)} for name in HOUSE], "more": False},
    "settings": {"settings": plain(Settings())},
    "stats": {"stats": {game: {"played": 0, "won": 0} for game in _SPECS}},
    **{type: {} for type in ("say", "leave", "ping", "quit")},
}


class ScriptedLobby:
    """A lobby with only one player, the client."""

    def __init__(self) -> None:
        self.name = "guest-4821"
        self.login: requests.Login | None = None
        self.offer: requests.Offer | None = None
        self.tables: dict[str, ScriptedTable] = {}

    def running(self) -> list[ScriptedTable]:
        return [table for table in self.tables.values() if table.client_seats and not table.over]

    def is_same_player(self, login: requests.Login) -> bool:
        """Whether a real server would accept this login as the same player."""
        password = self.login.password if self.login else None
        return login.token == _TOKEN or (password is not None and login.password == password)

    def resume_pushes(self) -> list[Message]:
        return [push for t in self.running() for push in (*t.seated(), *t.open_prompts.values())]

    def accept_offer(self) -> list[Message]:
        """Seats the client at a new table, with the next game of its offer and the next seat."""
        assert self.offer
        number = len(self.tables)
        game = self.offer.games[number % len(self.offer.games)]
        seats = _SPECS[game].seats[0]
        players = [self.offer.to[0] if self.offer.to else "Zoë"] * seats
        own = (number - 1) % seats
        players[own] = self.name
        return self._add_table(game, players, clock=max(_CLOCK, self.offer.clock)).start([own])

    def answer(self, request: requests.Request[Ok]) -> Answer:
        """Raises a Refusal for an error."""
        match request:
            case requests.Login():
                self.login = request if request.token is None else self.login or request
                self.name = request.name or self.name
                return {"name": self.name, "token": _TOKEN}, []
            case requests.Offer():
                games = [_find_spec(game).name for game in request.games]
                self.offer = request if games and request.most else None
                return {}, []
            case requests.Create():
                return self._create(request)
            case requests.Join():
                return self._join(request)
            case requests.Act():
                return self._act(request)
            case requests.Resign():
                table = self._seated_at(request.table)
                return {}, [] if table.over else table.resign(request.seat or table.client_seats[0])
        return self._look_up(request), []

    def _look_up(self, request: requests.Request[Ok]) -> Message:
        match request:
            case requests.View() | requests.Watch():
                table = self._seated_at(request.table)
                view = table.referee.view(table.client_seats[0] if request.type == "view" else None)
                return {"view": view, "players": table.players, "commit": table.commit}
            case requests.Hint():
                prompt = self._seated_at(request.table).open_prompts.get(request.turn)
                if prompt is None:
                    raise Refusal("stale_turn", "That prompt is not open.")
                return {"action": prompt["legal"][0], "why": "It comes first."}
            case requests.Tables():
                return {"tables": self._joinable_tables(request), "more": False}
        if request.type not in _FIXED_ANSWERS:
            raise Refusal("not_allowed", "This server is only a script.")
        return _FIXED_ANSWERS[request.type]

    def _add_table(
        self,
        game: str,
        players: Sequence[str | None],
        options: Message | None = None,
        clock: float = _CLOCK,
        id: str | None = None,
    ) -> ScriptedTable:
        chosen = plain(_SPECS[game].read_options(options))
        table = ScriptedTable(id or f"t{len(self.tables)}x", game, players, chosen, clock)
        self.tables[table.id] = table
        return table

    def _create(self, create: requests.Create) -> Answer:
        spec = _find_spec(create.game)
        least, most = spec.seats
        entries = create.seats or ["me"] + ["tyro"] * (least - 1)
        if not least <= len(entries) <= most:
            raise Refusal("bad_option", f"{spec.title} cannot have {len(entries)} seats.")
        sitters = [requests.Sitter(e) if isinstance(e, str) else e for e in entries]
        shown = {"me": self.name, "open": None}
        players = [sitter.label or shown.get(sitter.player, sitter.player) for sitter in sitters]
        table = self._add_table(spec.name, players, dict(create.options or {}), create.clock)
        own = [seat for seat, sitter in enumerate(sitters) if sitter.player == "me"]
        return {"table": table.id, "commit": table.commit}, table.start(own) if own else []

    def _join(self, join: requests.Join) -> Answer:
        """Accepts any id, because the client may have been started with one as an invitation."""
        if join.table not in self.tables:
            self._add_table("cribbage", ["Zoë", None], id=join.table)
        table = self.tables[join.table]
        free = [s for s, name in enumerate(table.players) if not name and join.seat in (s, None)]
        if not free:
            raise Refusal("table_full", "There is no such open seat.")
        table.players[free[0]] = join.label or self.name
        return {"seat": free[0]}, table.start(free[:1])

    def _joinable_tables(self, request: requests.Tables) -> list[Message]:
        """A table to join, for a client that looks for one."""
        if request.mine or request.after or request.state not in (None, "waiting"):
            return []
        spec = _find_spec(request.game or "hearts")
        table = self._add_table(spec.name, [*["Zoë"] * (spec.seats[0] - 1), None])
        entry = {"table": table.id, "game": table.game, "commit": table.commit}
        return [{**entry, "players": table.players, "state": "waiting"}]

    def _seated_at(self, id: str) -> ScriptedTable:
        if id not in self.tables:
            raise Refusal("unknown_table", "There is no such table.")
        if not self.tables[id].client_seats:
            raise Refusal("not_seated", "You have no seat there.")
        return self.tables[id]

    def _act(self, act: requests.Act) -> Answer:
        table = self.tables.get(act.table)
        if table is None or act.turn not in table.open_prompts | table.closed_prompts:
            raise Failed(
                f"The client answered turn {act.turn} at {act.table}: no such prompt came."
            )
        try:
            action = _SPECS[table.game].spell(act.action)
        except ValueError as error:
            raise Refusal("illegal_action", str(error)) from None
        if act.turn in table.closed_prompts:
            if table.closed_prompts[act.turn] != action:
                raise Refusal("stale_turn", "That prompt is closed.")
            return {}, []
        if action not in table.open_prompts[act.turn]["legal"]:
            raise Refusal("illegal_action", "That is not among the legal actions.")
        return {}, table.close(act.turn, action)


def _find_spec(name: str) -> GameSpec:
    spec = _SPECS.get(name.strip().lower())
    if spec is None:
        message = f"There is no game called {quoted(name)}: try {listed(_SPECS, 'or')}."
        raise Refusal("unknown_game", message)
    return spec
