"""`admin`: the operator's commands. Each needs the secret that the server made as it started.

A command that may touch many tables or results is a series of steps, each saved by itself, and is
answered after the last. If it is cut short, the same command does the rest.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from hmac import compare_digest
from itertools import chain
from math import inf

import structlog
from argon2 import PasswordHasher

from parlour_engine.lobby.evictions import Evictions, Jobs
from parlour_engine.lobby.sanctions import lasting
from parlour_engine.lobby.session import Answer, BlockingJob, Session, Step
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.random_ids import new_token, token_hash
from parlour_engine.store import Store
from parlour_engine.store.players import Player
from parlour_engine.store.sanctions import Subject
from parlour_protocol.addresses import origin, read_ip
from parlour_protocol.admin import Account, AdminCommand, SanctionKind
from parlour_protocol.errors import Refusal
from parlour_protocol.names import GUEST_PREFIX, name_key
from parlour_protocol.replies import AdminReport
from parlour_protocol.requests import Admin
from parlour_protocol.wording import counted, quoted

log = structlog.get_logger()

_PLAYERS_ON_A_PAGE = 50
_TABLES_NAMED = 5
_KINDS: tuple[SanctionKind, ...] = "mute", "ban"


class Administration:
    def __init__(
        self,
        transaction: Transaction,
        store: Store,
        sessions: Sessions,
        evictions: Evictions,
        hasher: PasswordHasher,
    ) -> None:
        self.secret = new_token()
        self._transaction = transaction
        self._store = store
        self._sessions = sessions
        self._evictions = evictions
        self._hasher = hasher
        self._commands: dict[AdminCommand, Callable[[Session, Admin], Answer]] = {
            "players": self._players,
            "reset_password": self._reset_password,
            "mute": self._mute,
            "unmute": partial(self._lift, "mute"),
            "ban": self._ban,
            "unban": partial(self._lift, "ban"),
            "sanctions": self._sanctions,
            "remove": self._remove,
            "end": self._end,
            "void": self._void,
        }

    def admin(self, session: Session, request: Admin) -> Answer:
        if not compare_digest(token_hash(request.secret), token_hash(self.secret)):
            raise Refusal("bad_credentials", "That is not this server's admin secret.")
        if session.player:
            raise Refusal("not_allowed", "Send `admin` from a connection that has no player.")
        log.info("admin", command=request.command, subject=request.subject, table=request.table)
        return self._commands[request.command](session, request)

    def _players(self, session: Session, request: Admin) -> AdminReport:
        """`subject` is how their names begin."""
        start, after = name_key(request.subject or ""), name_key(request.after or "")
        most = _PLAYERS_ON_A_PAGE + 1
        if request.connected:
            here = (each.player for each in self._sessions.all() if each.player)
            found = [p for p in here if not p.house and p.key.startswith(start) and p.key > after]
            found = sorted(found, key=lambda player: player.key)[:most]
        else:
            found = self._store.players.starting_with(start, after, most)
        accounts = list(map(self._account, found[:_PLAYERS_ON_A_PAGE]))
        return AdminReport(players=accounts, more=len(found) == most)

    def _account(self, player: Player) -> Account:
        store, session, now = self._store, self._sessions.of(player.id), self._transaction.now
        return Account(
            name=player.name,
            has_password=bool(store.players.password_hash(player.id)),
            visited=now if session else store.players.last_visit(player.id),
            address=session.address if session else None,
            tables=store.tables.first_seats(player.id, _TABLES_NAMED),
            sanctions=[kind for kind in _KINDS if store.sanctions.end_of(kind, player.id, now)],
        )

    def _reset_password(self, session: Session, request: Admin) -> BlockingJob[str]:
        player, password = self._player(request), new_token()
        if player.name.startswith(GUEST_PREFIX):
            raise Refusal("not_allowed", f"{player.name} is a guest, and cannot have a password.")

        def finish(hashed: str) -> AdminReport:
            self._store.players.set_password_hash(player.id, hashed)
            self._evictions.disconnect(self._sessions.of(player.id))
            text = f"{player.name} is logged out everywhere, and can come back with:"
            return AdminReport(f"{text} login {player.name} {password}")

        return BlockingJob(partial(self._hasher.hash, password), finish)

    def _mute(self, session: Session, request: Admin) -> AdminReport:
        _, name = self._impose("mute", request)
        return AdminReport(f"{name} is muted{lasting(request.seconds or inf)}.")

    def _ban(self, session: Session, request: Admin) -> None:
        subject, name = self._impose("ban", request)
        here = [each for each in self._sessions.all() if subject in (each.player_id, each.address)]
        jobs: Jobs = (partial(self._evictions.disconnect, each) for each in here)
        text = f"{name} is banned{lasting(request.seconds or inf)}."
        if isinstance(subject, int):
            jobs = chain(jobs, self._evictions.unseat(subject))
            if here and not here[0].is_local:
                text += f" They were at {here[0].address}, which you can ban too."
        _reply_after(session, jobs, lambda: text)

    def _impose(self, kind: SanctionKind, request: Admin) -> tuple[Subject, str]:
        subject, name = self._subject(request)
        until = self._transaction.now + (request.seconds or inf)
        self._store.sanctions.impose(kind, subject, until)
        return subject, name

    def _lift(self, kind: SanctionKind, session: Session, request: Admin) -> AdminReport:
        subject, name = self._subject(request)
        if not self._store.sanctions.end_of(kind, subject, self._transaction.now):
            raise Refusal("not_allowed", f"There is no {kind} on {name}.")
        self._store.sanctions.lift(kind, subject)
        return AdminReport(f"The {kind} on {name} is lifted.")

    def _sanctions(self, session: Session, request: Admin) -> AdminReport:
        return AdminReport(sanctions=self._store.sanctions.in_force(self._transaction.now))

    def _remove(self, session: Session, request: Admin) -> None:
        player, evictions = self._player(request), self._evictions
        # Until they are gone, the ban keeps them from sitting down anywhere else.
        self._store.sanctions.impose("ban", player.id, inf)
        evictions.disconnect(self._sessions.of(player.id))

        def finish() -> str:
            self._store.delete_player(player.id)
            return f"{player.name} is removed."

        jobs = chain(evictions.unseat(player.id), evictions.erase_name(player.id))
        _reply_after(session, jobs, finish)

    def _end(self, session: Session, request: Admin) -> AdminReport:
        id = _required(request.table, "table")
        if (details := self._store.tables.details(id)) is None:
            raise Refusal("unknown_table", f"There is no table {quoted(id)}.")
        if details.outcome:
            raise Refusal("not_allowed", f"The game at table {id} is over already.")
        self._evictions.end_table(id)
        return AdminReport(f"Table {id} is ended, and counts for nobody.")

    def _void(self, session: Session, request: Admin) -> None:
        store = self._store
        numbers: Iterable[int]
        if request.table is None:
            player = self._player(request).id
            numbers = store.results.numbers_of(player)
            store.entrants.forget(player)  # The ladder counts games whose results are gone.
        elif result := store.results.of_table(request.table):
            numbers = [result.number]
        else:
            raise Refusal("unknown_table", f"Table {quoted(request.table)} has no result to void.")
        voided = 0

        def void(number: int) -> None:
            nonlocal voided
            if result := store.results.numbered(number):
                store.void(result)
                voided += 1

        def report() -> str:
            news = " The ratings are being rebuilt." * store.ratings.is_rebuilding()
            return f"{counted(voided, 'result')} voided.{news}"

        _reply_after(session, (partial(void, number) for number in numbers), report)

    def _subject(self, request: Admin) -> tuple[Subject, str]:
        """A player or an address, and its name. No name has the dots or colons of an address."""
        with suppress(ValueError):
            address, is_local = origin(read_ip(_required(request.subject, "subject").strip()))
            if is_local:
                raise Refusal("not_allowed", f"{address} is this machine, and the house's address.")
            return address, address
        player = self._player(request)
        return player.id, player.name

    def _player(self, request: Admin) -> Player:
        name = _required(request.subject, "subject")
        player = self._store.players.named(name)
        if player is None:
            raise Refusal("unknown_player", f"There is nobody called {quoted(name)}.")
        if not player.capabilities.has_account:
            raise Refusal("not_allowed", f"{player.name} is the house.")
        return player


def _required(value: str | None, field: str) -> str:
    if value is None:
        raise Refusal("bad_request", f"`{field}` is missing: this command needs it.")
    return value


def _reply_after(session: Session, jobs: Jobs, finish: Callable[[], str]) -> None:
    """Each job is a step of the request. So the first to fail ends the series, with its error."""

    def take(job: Callable[[], None]) -> None:
        job()
        _reply_after(session, jobs, finish)

    def choose() -> AdminReport | None:
        if job := next(jobs, None):
            session.pending_steps = [Step(partial(take, job), is_request=True)]
            return None
        return AdminReport(finish())

    session.pending_steps = [Step(choose, is_request=True)]
