"""Which players are connected, and through which session."""

from collections.abc import Iterable

from parlour_engine.lobby.session import Session
from parlour_engine.player_capabilities import ORDINARY
from parlour_engine.rollback import UndoableDict, UndoLog
from parlour_engine.store.players import Player, Players
from parlour_protocol.names import HOUSE


class Sessions:
    """A player has at most one session. A session that has no player yet is not listed here."""

    def __init__(self, undo: UndoLog, players: Players) -> None:
        self._by_player = UndoableDict[int, Session](undo)
        self._ignores = players.ignores
        self.house_players = {name: player for name in HOUSE if (player := players.named(name))}

    def of(self, player: int) -> Session | None:
        return self._by_player.get(player)

    def all(self) -> Iterable[Session]:
        return self._by_player.values()

    def house(self, level: str) -> Session | None:
        """The session of a level of the house, if it is ready to play."""
        session = self.of(self.house_players[level].id)
        return session if session and session.offer else None

    def attach(self, session: Session, player: Player) -> None:
        session.player, session.capabilities = player, player.capabilities
        session.ignored = frozenset(self._ignores.of(player.id))
        self._by_player[player.id] = session

    def detach(self, session: Session, player: Player) -> None:
        self._by_player.discard(player.id)
        session.player = session.offer = None
        session.capabilities = ORDINARY
