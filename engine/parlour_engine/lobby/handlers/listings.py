"""`info`, `games`, `tables`, `history` and `who`: listings of what the server has."""

import heapq
from importlib.metadata import version

import attrs

from parlour_engine.config import Limits
from parlour_engine.lobby.session import InPieces, Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.store import tables as stored
from parlour_engine.table_details import TableDetails
from parlour_protocol.errors import Refusal
from parlour_protocol.names import HOUSE, name_key
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import (
    GameList,
    PastGame,
    PastGames,
    PlayerInfo,
    PlayerList,
    ServerInfo,
    TableInfo,
    TableList,
)
from parlour_protocol.requests import Games, History, Info, Tables, Who
from parlour_protocol.validation import LARGEST_INTEGER
from parlour_protocol.wording import quoted

PAGE = 100


class Listings:
    def __init__(
        self, tables: stored.Tables, registry: GameRegistry, limits: Limits, sessions: Sessions
    ) -> None:
        self._tables = tables
        self._registry = registry
        self._limits = limits
        self._sessions = sessions
        self._version = version("parlour")
        self._games = GameList(
            [
                attrs.evolve(game.spec.info(), fingerprint=game.fingerprint)
                for game in registry.values()
            ]
        )

    def info(self, session: Session, request: Info) -> ServerInfo:
        house = [name for name in HOUSE if self._sessions.house(name)]
        return ServerInfo("parlour", self._version, attrs.asdict(self._limits), house)

    def games(self, session: Session, request: Games) -> GameList:
        return self._games

    def tables(self, session: Session, request: Tables) -> InPieces[TableList]:
        found = yield from self._search(session, request)
        page = [_table_info(details) for details in found[:PAGE]]
        return TableList(page, more=len(found) > PAGE)

    def history(self, session: Session, request: History) -> InPieces[PastGames]:
        finished = Tables(request.game, mine=True, state="finished", after=request.after)
        found = yield from self._search(session, finished)
        page = [self._past_game(session, details) for details in found[:PAGE]]
        return PastGames(page, more=len(found) > PAGE)

    def _past_game(self, session: Session, details: TableDetails) -> PastGame:
        assert details.outcome, "the game is known to be over"
        return PastGame(
            table=details.id,
            game=details.config.game,
            ended=self._tables.ended(details.id),
            players=[seat.display_name if seat else None for seat in details.original_seats],
            mine=details.original_seats_of(session.player_id),
            reason=details.outcome.reason,
            scores=details.outcome.scores,
            winners=details.outcome.winners,
            resigned=details.outcome.resigned,
            fixed=details.fixed,
            assisted=details.assisted,
        )

    def _search(self, session: Session, request: Tables) -> InPieces[list[TableDetails]]:
        """A page of tables, and one more if there is one."""
        game = None if request.game is None else self._registry.find(request.game).name
        before: int | None = LARGEST_INTEGER
        if request.after is not None and not (before := self._tables.number(request.after)):
            raise Refusal("unknown_table", f"There is no table {quoted(request.after)}.")
        query = stored.TableQuery(session.player_id, request.mine, game, request.state)
        found: list[TableDetails] = []
        while before:
            more, before = self._tables.search(query, before, most=PAGE + 1 - len(found))
            found += more
            if len(found) > PAGE:
                break
            if before:
                yield
        return found

    def who(self, session: Session, request: Who) -> PlayerList:
        after = name_key(request.after or "")
        here = {other.player.key: other for other in self._sessions.all() if other.player}
        found = [here[key] for key in heapq.nsmallest(PAGE + 1, filter(after.__lt__, here))]
        page = [
            PlayerInfo(other.player.name, other.games_offered_to(session))
            for other in found[:PAGE]
            if other.player
        ]
        return PlayerList(page, more=len(found) > PAGE)


def _table_info(t: TableDetails) -> TableInfo:
    terms = t.commit, t.options_to_show, t.clock, t.rated
    return TableInfo(t.id, t.config.game, t.players, t.state, *terms, assisted=t.assisted)
