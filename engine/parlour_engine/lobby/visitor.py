"""A connection as the lobby knows it, and the mail that is addressed to it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from attrs import Factory, define, frozen

from parlour_engine.store.players import Player
from parlour_protocol.pushes import Push
from parlour_protocol.replies import Ok, Reply, RequestId
from parlour_protocol.requests import Offer

T = TypeVar("T")


@frozen
class Chore(Generic[T]):
    """Slow work that a request needs. The server does it in a thread, and hands back the result."""

    work: Callable[[], T]
    then: "Callable[[T], Ok | Chore[Any]]"


@define(eq=False)
class Visitor:
    address: str
    is_local: bool = True
    player: Player | None = None
    offer: Offer | None = None
    tables: set[str] = Factory(set)
    """Where it gets events: the tables that it sits at or watches."""
    watching: set[str] = Factory(set)
    errands: list[Callable[[], None]] = Factory(list)
    """What a login has left to do at each table, last first. Further requests wait for it.

    A player may have a thousand tables, so this is done as fast as the connection takes the output,
    and in turns with other connections.
    """
    chore: Chore[Any] | None = None
    """Further requests wait for this, too."""
    request_id: RequestId = None
    """Of the request in hand."""
    open_hints: int = 0
    gone: bool = False
    """The lobby is done with it, and the server should close the connection."""

    @property
    def player_id(self) -> int | None:
        return self.player.id if self.player else None

    @property
    def is_house(self) -> bool:
        return self.player is not None and self.player.house


Mail: TypeAlias = tuple[Sequence[Visitor], Reply | Push]
"""A message and all who get it, so that it is encoded only once."""
