"""What the lobby knows of one connection, and the work that the connection can be waiting for."""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from time import perf_counter
from typing import Any, Generic, TypeAlias, TypeVar

from attrs import Factory, define, field, frozen

from parlour_engine.player_capabilities import ORDINARY, Capabilities
from parlour_engine.rollback import UndoableSet, UndoLog, undoable
from parlour_engine.store.players import Player
from parlour_protocol.replies import Ok, RequestId
from parlour_protocol.requests import Offer

T = TypeVar("T")

_SECONDS_FOR_A_PIECE = 0.002


@frozen
class BlockingJob(Generic[T]):
    """Slow work that a request needs. The server runs it in a thread, and calls `then` after."""

    work: Callable[[], T]
    then: "Callable[[T], Answer]"
    kind: str = ""
    """Among the jobs from one address, each kind takes its turn."""


InPieces: TypeAlias = Generator[None, None, T]
"""Long work. It yields after each piece so that others get a turn, and only its last piece may
change anything."""

Answer: TypeAlias = Ok | BlockingJob[Any] | InPieces[Ok | None] | None
"""What a handler returns: the reply, the work that will give it, or None if it replies later."""


@define
class Step:
    """A piece of work that runs as one transaction."""

    work: Callable[[], Answer]
    is_request: bool = False
    """Whether a client is waiting for its reply, or for its error."""
    waits_for: object = None
    """The table whose game is being loaded for it. This reference keeps that table in memory."""


def in_pieces(items: Iterable[T]) -> InPieces[list[T]]:
    """Collects items that take time to make."""
    found, began = [], perf_counter()
    for item in items:
        found.append(item)
        if perf_counter() > began + _SECONDS_FOR_A_PIECE:
            yield
            began = perf_counter()
    return found


def steps_for(tables: Iterable[str], work: Callable[[str], None]) -> Iterator[Step]:
    return (Step(partial(work, id)) for id in tables)


@define(eq=False, on_setattr=undoable)
class Session:
    undo: UndoLog
    address: str
    is_local: bool = True
    player: Player | None = None
    capabilities: Capabilities = ORDINARY
    offer: Offer | None = None
    ignored: frozenset[int] = frozenset()
    """The players whom its player ignores."""
    tables: UndoableSet[str] = field()
    """The tables whose events it gets: those that it sits at or watches."""
    watching: UndoableSet[str] = field()
    pending_steps: list[Step | Iterator[Step]] = Factory(list)
    """Work that must be done before its next request, last first. A handler replaces it whole.

    A login may have a thousand tables to resume. With one step for each, they are resumed in turns
    with other connections, and only as fast as this one reads.
    """
    job: BlockingJob[Any] | None = None
    """The job that is running for it. Its next request waits for this too."""
    request_id: RequestId = None
    """The id of the request that is being handled."""
    wants_frames: bool = False
    open_hints: int = 0
    open_reviews: int = 0
    reply_bytes: int = 0
    """The size so far of a long reply that is being made for it."""
    ended: bool = False
    """The lobby is done with it, and the server should close the connection."""

    @tables.default
    def _no_tables(self) -> UndoableSet[str]:
        return UndoableSet(self.undo)

    @watching.default
    def _none_watched(self) -> UndoableSet[str]:
        return UndoableSet(self.undo)

    @property
    def player_id(self) -> int | None:
        return self.player.id if self.player else None

    @property
    def share(self) -> tuple[str, str]:
        """The house divides its time among addresses, and then among the players at each."""
        return self.address, str(self.player_id)

    @property
    def has_unfinished_work(self) -> bool:
        """Whether it is still owed a reply, or messages that a reply has promised."""
        is_waiting = self.open_hints or self.open_reviews
        return bool(is_waiting or self.job or (self.pending_steps and not self.ended))

    def ignores(self, other: "Session") -> bool:
        return other.player_id in self.ignored

    def avoids(self, other: "Session") -> bool:
        """Whether either ignores the other."""
        return self.ignores(other) or other.ignores(self)

    def games_offered_to(self, other: "Session") -> list[str]:
        if self.offer is None:
            return []
        name = other.player.key if other.player else None
        return list(self.offer.games) if self.offer.to is None or name in self.offer.to else []
