"""`login` and `quit`: names, passwords and tokens."""

import unicodedata
from functools import partial
from typing import Any

import attrs
from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from parlour_engine.config import Limits
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.session import BlockingJob, Session, steps_for
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.name_rules import looks_reserved, require_visible, skeletons
from parlour_engine.random_ids import new_token, token_hash
from parlour_engine.store import Store
from parlour_engine.store.players import Player
from parlour_protocol.errors import Refusal
from parlour_protocol.names import is_reserved, name_key
from parlour_protocol.replies import LoggedIn, Ok
from parlour_protocol.requests import Login, Quit


class Logins:
    def __init__(
        self,
        transaction: Transaction,
        store: Store,
        limits: Limits,
        sessions: Sessions,
        tables: LiveTables,
        presence: Presence,
        hasher: PasswordHasher,
    ) -> None:
        self._transaction = transaction
        self._store = store
        self._players = store.players
        self._limits = limits
        self._sessions = sessions
        self._tables = tables
        self._presence = presence
        self._hasher = hasher
        self._house_tokens: dict[bytes, Player] = {}
        self._guesses = transaction.new_rate_limit(
            limits.wrong_passwords_per_minute,
            60,
            "There have been too many wrong passwords for that name. Wait a minute.",
        )

    def new_house_tokens(self) -> dict[str, str]:
        """By name. They replace the last ones, and are never stored."""
        house = self._sessions.house_players
        tokens = {name: new_token() for name in house}
        self._house_tokens = {token_hash(token): house[name] for name, token in tokens.items()}
        return tokens

    def login(self, session: Session, request: Login) -> LoggedIn | BlockingJob[Any]:
        name, password, token = request.name, request.password, request.token
        if token is not None:
            if name or password:
                raise Refusal("bad_request", "`token` goes alone, with no `name` or `password`.")
            return self._by_token(session, token)
        if not session.capabilities.has_account:
            raise Refusal("not_allowed", "The house logs in by its tokens alone.")
        if name is None:
            if password:
                raise Refusal("bad_request", "`name` is missing: a `password` needs one.")
            return self._logged_in(self._presence.player_or_guest(session))
        if password is None:
            return self._logged_in(self._take_name(session, name))
        # The same password can be typed as different code points on different keyboards.
        return self._by_password(session, name, unicodedata.normalize("NFC", password))

    def quit(self, session: Session, request: Quit) -> Ok:
        self._presence.end(session)
        return Ok()

    def _by_token(self, session: Session, token: str) -> LoggedIn:
        player = self._house_tokens.get(token_hash(token)) or self._players.with_token(token)
        if player is None:
            raise Refusal("bad_credentials", "That token is not known here. It may have lapsed.")
        if player.capabilities.has_account and self._store.has_space:
            self._players.use_token(player.id, token, self._limits.tokens_per_player)
        self._presence.sign_in(session, player)
        return LoggedIn(player.name, token, bool(self._players.password_hash(player.id)))

    def _by_password(self, session: Session, name: str, password: str) -> BlockingJob[Any]:
        # Otherwise the right password would be refused after the hashing, and count as a wrong one.
        self._store.require_space()
        holder = self._players.named(name)
        hashed = holder and self._players.password_hash(holder.id)
        if not holder or not hashed or holder.id == session.player_id:
            self._check_free(session, name)
            then = partial(self._set_password, session, name, password)
            return BlockingJob(partial(self._hasher.hash, password), then)
        # A guess counts as wrong until it proves right, or many could be under way at once.
        self._guesses.spend((holder.id, session.address), self._transaction.now)
        check = partial(self._password_checked, session, name, password, hashed)
        return BlockingJob(partial(self._matches, hashed, password), check, kind=holder.key)

    def _matches(self, hashed: str, password: str) -> bool:
        try:
            return self._hasher.verify(hashed, password)
        except VerifyMismatchError:
            return False

    def _password_checked(
        self, session: Session, name: str, password: str, hashed: str, matches: bool
    ) -> LoggedIn | BlockingJob[Any]:
        holder = self._players.named(name)
        if holder is None or self._players.password_hash(holder.id) != hashed:
            return self._by_password(session, name, password)  # It changed during the hashing.
        if not matches:
            raise Refusal("bad_credentials", f"That is not the password of {holder.name}.")
        self._guesses.refund((holder.id, session.address))
        self._presence.sign_in(session, holder)
        return self._logged_in(holder)

    def _set_password(
        self, session: Session, name: str, password: str, hashed: str
    ) -> LoggedIn | BlockingJob[Any]:
        holder = self._players.named(name)
        if holder and holder.id != session.player_id and self._players.password_hash(holder.id):
            return self._by_password(session, name, password)  # It was taken during the hashing.
        player = self._take_name(session, name)
        self._players.set_password_hash(player.id, hashed)
        return self._logged_in(player)

    def _check_free(self, session: Session, name: str) -> list[Player]:
        """Raises a Refusal, or gives the others who last had the name or one that looks like it."""
        own = session.player
        if own and own.key == name_key(name) and skeletons(name) <= skeletons(own.name):
            return []  # It may be older than the rules below.
        if looks_reserved(name):
            state = "is reserved" if is_reserved(name) else "looks like a reserved one"
            raise Refusal("name_taken", f"The name {name} {state}.")
        others = [each for each in self._players.named_like(name) if each.id != session.player_id]
        for other in others:
            if held_by := self._what_holds_name(other):
                like = "" if other.key == name_key(name) else f" looks like {other.name}, which"
                raise Refusal("name_taken", f"The name {name}{like} is held by {held_by}.")
        require_visible(name)
        return others

    def _what_holds_name(self, player: Player) -> str | None:
        if self._players.password_hash(player.id):
            return "a password"
        if self._sessions.of(player.id):
            return "somebody who is connected"
        return "a seat in an unfinished game" if self._store.tables.has_a_seat(player.id) else None

    def _take_name(self, session: Session, name: str) -> Player:
        last_holders = self._check_free(session, name)
        player = self._presence.player_or_guest(session)
        # Otherwise one of them could come back by token, and pass for the new holder.
        for last_holder in last_holders:
            self._players.rename(last_holder, self._presence.guest_name())
        player = self._players.rename(player, name)
        self._sessions.attach(session, player)
        session.pending_steps = [steps_for(list(session.tables), partial(self._show_name, player))]
        return player

    def _show_name(self, player: Player, id: str) -> None:
        table = self._tables.get(id)
        details = table.details
        if not details.outcome and (seats := details.seats_of(player.id)):
            for seat in seats:
                renamed = attrs.evolve(details.occupant(seat), name=player.name)
                details = details.with_seat(seat, renamed)
            self._tables.save(table, details)

    def _logged_in(self, player: Player) -> LoggedIn:
        token = new_token()
        self._players.use_token(player.id, token, self._limits.tokens_per_player)
        return LoggedIn(player.name, token, bool(self._players.password_hash(player.id)))
