"""What there is: the server, its games, its tables, and who is here."""

import heapq
from importlib.metadata import version

import attrs

from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.offers import Offers
from parlour_engine.lobby.roll import Roll
from parlour_engine.lobby.visitor import Visitor
from parlour_protocol.errors import Refusal
from parlour_protocol.games import GAMES, find_game
from parlour_protocol.names import HOUSE, name_key
from parlour_protocol.replies import (
    GameList,
    PlayerInfo,
    PlayerList,
    ServerInfo,
    TableInfo,
    TableList,
)
from parlour_protocol.requests import Games, Info, Tables, Who
from parlour_protocol.wording import quoted

PAGE = 100


class Directory:
    def __init__(self, hall: Hall, roll: Roll, offers: Offers) -> None:
        self._hall = hall
        self._roll = roll
        self._offers = offers
        self._version = version("parlour")
        self._games = GameList([spec.info() for spec in GAMES.values()])

    def info(self, visitor: Visitor, request: Info) -> ServerInfo:
        house = [name for name in HOUSE if self._roll.house(name)]
        return ServerInfo("parlour", self._version, attrs.asdict(self._hall.limits), house)

    def games(self, visitor: Visitor, request: Games) -> GameList:
        return self._games

    def tables(self, visitor: Visitor, request: Tables) -> TableList:
        tables = self._hall.store.tables
        game = None if request.game is None else find_game(request.game).name
        before = None
        if request.after is not None and not (before := tables.number(request.after)):
            raise Refusal("unknown_table", f"There is no table {quoted(request.after)}.")
        found = tables.listing(
            visitor.player_id,
            own=request.mine,
            game=game,
            state=request.state,
            before=before,
            most=PAGE + 1,
        )
        page = [TableInfo(b.id, b.terms.game, b.players, b.state, b.commit) for b in found[:PAGE]]
        return TableList(page, more=len(found) > PAGE)

    def who(self, visitor: Visitor, request: Who) -> PlayerList:
        after = name_key(request.after or "")
        here = {other.player.key: other for other in self._hall.online.values() if other.player}
        found = [here[key] for key in heapq.nsmallest(PAGE + 1, filter(after.__lt__, here))]
        page = [
            PlayerInfo(other.player.name, self._offers.games_offered(other, visitor))
            for other in found[:PAGE]
            if other.player
        ]
        return PlayerList(page, more=len(found) > PAGE)
