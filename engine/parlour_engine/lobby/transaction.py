"""The work of one request, which happens whole or not at all.

While the work runs, its messages are only collected, its changes in memory go into the undo log,
and its writes to the store can be undone too. If it raises anywhere, all three are thrown away. The
messages are encoded before the changes are kept, since encoding can fail as well.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from parlour_engine.lobby.session import Session
from parlour_engine.rate_limit import RateLimit
from parlour_engine.rollback import UndoLog
from parlour_engine.store import Store, StoreError
from parlour_protocol.codec import encode
from parlour_protocol.pushes import Push
from parlour_protocol.replies import Ok, Reply

Outgoing: TypeAlias = tuple[Sequence[Session], Reply | Push, bytes]
"""All the recipients of a message, the message, and its line of JSON, which they share."""


def outgoing(session: Session, message: Reply | Push) -> Outgoing:
    return (session,), message, encode(message)


class Transaction:
    """There is one, and it is used again for each piece of work."""

    def __init__(self, store: Store, now: float) -> None:
        self.now = now
        self.undo = UndoLog()
        self.rate_limits: list[RateLimit] = []
        self._store = store
        self._outbox: list[Outgoing] = []

    def new_rate_limit(self, most: int, seconds: float, message: str) -> RateLimit:
        """One that counts only the work that is kept, and that `Maintenance` keeps small."""
        self.rate_limits.append(RateLimit(self.undo, most, seconds, message))
        return self.rate_limits[-1]

    def send(self, session: Session, message: Reply | Push) -> None:
        self._outbox.append(outgoing(session, message))

    def send_to_all(self, sessions: Sequence[Session], message: Push) -> None:
        if sessions:
            self._outbox.append((sessions, message, encode(message)))

    def reply(self, session: Session, body: Ok) -> None:
        """A reply goes out before the pushes that its request caused."""
        self._outbox.insert(0, outgoing(session, Reply(session.request_id, body)))

    def run(self, now: float, work: Callable[..., None], *arguments: object) -> list[Outgoing]:
        """Returns the work's messages. If the work raises, it is undone, and this raises too."""
        self.now = now
        self._outbox = []
        self.undo.clear()
        try:
            work(*arguments)
        except StoreError:
            raise  # The server is about to stop, and will commit nothing more.
        except BaseException:
            self._store.undo_changes()
            self.undo.roll_back()
            raise
        self._store.keep_changes()
        return self._outbox
