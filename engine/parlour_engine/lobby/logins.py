"""`login`: names, passwords and tokens."""

import unicodedata
from functools import partial
from typing import Any

import attrs
from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from parlour_engine.codes import new_token, token_hash
from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.roll import Roll
from parlour_engine.lobby.visitor import Chore, Visitor
from parlour_engine.rates import Rate
from parlour_engine.store.players import Player
from parlour_protocol.errors import Refusal
from parlour_protocol.names import is_reserved
from parlour_protocol.replies import LoggedIn
from parlour_protocol.requests import Login


class Logins:
    def __init__(self, hall: Hall, roll: Roll, hasher: PasswordHasher) -> None:
        self._hall = hall
        self._roll = roll
        self._hasher = hasher
        self._players = hall.store.players
        self._house_tokens: dict[bytes, Player] = {}
        self.guesses = Rate(
            hall.limits.wrong_passwords_per_minute,
            60,
            "There have been too many wrong passwords for that name. Wait a minute.",
        )

    def new_house_tokens(self) -> dict[str, str]:
        """By name. They replace the last ones, and are never stored."""
        house = self._roll.house_players
        tokens = {name: new_token() for name in house}
        self._house_tokens = {token_hash(token): house[name] for name, token in tokens.items()}
        return tokens

    def login(self, visitor: Visitor, request: Login) -> LoggedIn | Chore[Any]:
        name, password, token = request.name, request.password, request.token
        if token is not None:
            if name or password:
                raise Refusal("bad_request", "`token` goes alone, with no `name` or `password`.")
            return self._by_token(visitor, token)
        if visitor.is_house:
            raise Refusal("not_allowed", "The house logs in by its tokens alone.")
        if name is None:
            if password:
                raise Refusal("bad_request", "`name` is missing: a `password` needs one.")
            return self._logged_in(self._roll.identify(visitor))
        if password is None:
            return self._logged_in(self._take_name(visitor, name))
        # The same password can be typed as different code points on different keyboards.
        return self._by_password(visitor, name, unicodedata.normalize("NFC", password))

    def _by_token(self, visitor: Visitor, token: str) -> LoggedIn:
        player = self._house_tokens.get(token_hash(token)) or self._players.with_token(token)
        if player is None:
            raise Refusal("bad_credentials", "That token is not known here. It may have lapsed.")
        if not player.house and self._hall.store.has_space:
            self._players.use_token(player.id, token, self._hall.limits.tokens_per_player)
        self._roll.sign_in(visitor, player)
        return LoggedIn(player.name, token)

    def _by_password(self, visitor: Visitor, name: str, password: str) -> Chore[Any]:
        self._hall.store.require_space()
        holder = self._players.named(name)
        hashed = holder and self._players.password_hash(holder.id)
        if not holder or not hashed or holder.id == visitor.player_id:
            self._check_free(visitor, name)
            then = partial(self._set_password, visitor, name, password)
            return Chore(partial(self._hasher.hash, password), then)
        # A guess counts as wrong until it proves right, or many could be under way at once.
        self.guesses.spend((holder.id, visitor.address), self._hall.now)
        check = partial(self._enter, visitor, name, password, hashed)
        return Chore(partial(self._matches, hashed, password), check)

    def _matches(self, hashed: str, password: str) -> bool:
        try:
            return self._hasher.verify(hashed, password)
        except VerifyMismatchError:
            return False

    def _enter(
        self, visitor: Visitor, name: str, password: str, hashed: str, matches: bool
    ) -> LoggedIn | Chore[Any]:
        holder = self._players.named(name)
        if holder is None or self._players.password_hash(holder.id) != hashed:
            return self._by_password(visitor, name, password)  # It changed during the hashing.
        if not matches:
            raise Refusal("bad_credentials", f"That is not the password of {holder.name}.")
        self.guesses.refund((holder.id, visitor.address))
        self._roll.sign_in(visitor, holder)
        return self._logged_in(holder)

    def _set_password(
        self, visitor: Visitor, name: str, password: str, hashed: str
    ) -> LoggedIn | Chore[Any]:
        holder = self._players.named(name)
        if holder and holder.id != visitor.player_id and self._players.password_hash(holder.id):
            return self._by_password(visitor, name, password)  # It was taken during the hashing.
        player = self._take_name(visitor, name)
        self._players.set_password_hash(player.id, hashed)
        return self._logged_in(player)

    def _check_free(self, visitor: Visitor, name: str) -> Player | None:
        """Raises `name_taken`, or gives the other player who last had the name, if there is one."""
        holder = self._players.named(name)
        if holder and holder.id == visitor.player_id:
            return None
        if is_reserved(name):
            raise Refusal("name_taken", f"The name {name} is reserved.")
        if holder and self._players.password_hash(holder.id):
            raise Refusal("name_taken", f"The name {name} is held by a password.")
        if holder and holder.id in self._hall.online:
            raise Refusal("name_taken", f"The name {name} is held by somebody who is connected.")
        if holder and self._hall.store.tables.seating(holder.id):
            raise Refusal("name_taken", f"The name {name} is held by a seat in an unfinished game.")
        return holder

    def _take_name(self, visitor: Visitor, name: str) -> Player:
        last_holder = self._check_free(visitor, name)
        player = self._roll.identify(visitor)
        if last_holder:
            self._players.rename(last_holder, self._roll.guest_name())
        self._players.rename(player, name)
        visitor.errands = [partial(self._show_name, player, id) for id in visitor.tables]
        return player

    def _show_name(self, player: Player, id: str) -> None:
        room = self._hall.find(id)
        booking = room.booking
        if not booking.outcome and (seats := booking.seats_of(player.id)):
            for seat in seats:
                booking.put(seat, attrs.evolve(booking.sitter(seat), name=player.name))
            self._hall.save(booking)

    def _logged_in(self, player: Player) -> LoggedIn:
        token = new_token()
        self._players.use_token(player.id, token, self._hall.limits.tokens_per_player)
        return LoggedIn(player.name, token)
