"""All that one player can put on another's screen, and `ignore`, which keeps it off."""

from collections.abc import Iterable

from parlour_engine.config import Limits
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.sanctions import require_free_of
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.store import Store
from parlour_engine.store.players import Player
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Away, Back, Said
from parlour_protocol.pushes import Invited, Push, TableEvent, Told
from parlour_protocol.replies import IgnoreList, Ok
from parlour_protocol.requests import Ignore, Say, SendInvitation, StepAway, Tell
from parlour_protocol.wording import composed, counted, printable, quoted


class Talk:
    def __init__(
        self,
        transaction: Transaction,
        store: Store,
        limits: Limits,
        sessions: Sessions,
        tables: LiveTables,
        notifier: Notifier,
        presence: Presence,
    ) -> None:
        self._transaction = transaction
        self._players = store.players
        self._sanctions = store.sanctions
        self._limits = limits
        self._sessions = sessions
        self._tables = tables
        self._notifier = notifier
        self._presence = presence
        self._rate = transaction.new_rate_limit(
            limits.says_per_ten_seconds,
            10,
            "You are talking too fast. Wait a few seconds.",
        )
        self._address_rate = transaction.new_rate_limit(
            limits.tells_per_address_per_minute,
            60,
            "Too many messages have come from your address. Wait a minute.",
        )

    def say(self, session: Session, request: Say) -> Ok:
        text = self._harmless(request.text)
        table = self._tables.get(request.table)
        said = Said(_seats_in_play(table, session)[0], text)
        self._deliver(session, table.audience, TableEvent(table.id, table.game, said))
        return Ok()

    def tell(self, session: Session, request: Tell) -> Ok:
        text = self._harmless(request.text)
        name = self._presence.player_or_guest(session).name
        if request.player is not None and request.table is None:
            self._deliver(session, [self._connected(session, request.player)], Told(name, text))
        elif request.table is not None and request.player is None:
            table = self._tables.get(request.table)
            hearers, watchers_only = self._hearers(table, session)
            others = [each for each in hearers if each is not session and each.capabilities.listens]
            self._deliver(session, others, Told(name, text, table.id, watchers_only))
        else:
            raise Refusal("bad_request", "Give either `player` or `table`.")
        return Ok()

    def invitation(self, session: Session, request: SendInvitation) -> Ok:
        table = self._tables.get(request.table)
        details = table.details
        if session.player_id != details.creator:
            table.own_seats(session)
        if details.state != "waiting":
            raise Refusal("table_full", f"Table {table.id} has no open seat.")
        guest = self._connected(session, request.player)
        if details.seats_of(guest.player_id):
            raise Refusal("not_allowed", f"{quoted(request.player)} has a seat here already.")
        name, options = self._presence.player_or_guest(session).name, details.config.options or {}
        terms = options, details.clock, details.fixed, details.rated
        self._deliver(session, [guest], Invited(table.id, table.game, name, *terms))
        return Ok()

    def step_away(self, session: Session, request: StepAway) -> Ok:
        """It counts as talk, since it too puts a line on the others' screens. It has no words."""
        table = self._tables.get(request.table)
        seats = _seats_in_play(table, session)
        self._rate.spend(session.player_id, self._transaction.now)
        events = [Back(seat) if request.back else Away(seat) for seat in seats]
        self._notifier.announce(table, events, but=session)
        return Ok()

    def ignore(self, session: Session, request: Ignore) -> IgnoreList:
        self._presence.count_request(session)
        ignores = self._players.ignores
        if request.player is not None:
            other = self._person(session, request.player)
            player = self._presence.player_or_guest(session)
            (ignores.remove if request.undo else ignores.add)(player.id, other.id)
        elif request.undo:
            raise Refusal("bad_request", "`player` is missing: `undo` needs one.")
        ignored = ignores.of(session.player.id) if session.player else {}
        if len(ignored) > max(self._limits.ignored_players, len(session.ignored)):
            most = counted(self._limits.ignored_players, "player")
            raise Refusal("limit", f"You can ignore no more than {most}.")
        session.ignored = frozenset(ignored)
        return IgnoreList(list(ignored.values()))

    def _deliver(self, speaker: Session, hearers: Iterable[Session], push: Push) -> None:
        """All talk and every invitation goes through here. Nobody learns that they are ignored."""
        require_free_of("mute", self._sanctions, speaker, speaker.player, self._transaction.now)
        self._rate.spend(speaker.player_id, self._transaction.now)
        # A new guest is free, and has a new allowance. Talk from a seat reaches no stranger.
        if not (speaker.is_local or isinstance(push, TableEvent)):
            self._address_rate.spend(speaker.address, self._transaction.now)
        self._transaction.send_to_all([each for each in hearers if not each.ignores(speaker)], push)

    def _harmless(self, typed: str) -> str:
        most = self._limits.say_characters
        text = composed(typed, most)
        if len(text) > most:
            raise Refusal("bad_request", f"`text` must have at most {most:,} characters.")
        if not (text := printable(text)):
            raise Refusal("bad_request", "`text` has nothing in it that can be shown.")
        return text

    def _hearers(self, table: LiveTable, speaker: Session) -> tuple[Iterable[Session], bool]:
        """Who hears this speaker's talk to the table, and whether they are only the watchers."""
        details = table.details
        if details.outcome:
            players = filter(None, map(self._sessions.of, details.original_players))
            everybody = dict.fromkeys([*players, *self._tables.last_watchers(table.id)])
            if speaker in everybody:
                return everybody, False
        elif details.seats_of(speaker.player_id):
            return table.audience, False
        elif speaker in table.audience:
            return [each for each in table.audience if not details.seats_of(each.player_id)], True
        cause = "were not at" if details.outcome else "neither sit at nor watch"
        raise Refusal("not_seated", f"You {cause} table {table.id}.")

    def _person(self, asker: Session, name: str) -> Player:
        player = self._players.named(name)
        if player is None:
            raise Refusal("unknown_player", f"There is nobody called {quoted(name)}.")
        if not player.capabilities.listens:
            raise Refusal("not_allowed", f"{player.name} is the house, which only plays.")
        if player.id == asker.player_id:
            raise Refusal("not_allowed", f"You are {player.name} yourself.")
        return player

    def _connected(self, asker: Session, name: str) -> Session:
        player = self._person(asker, name)
        if session := self._sessions.of(player.id):
            return session
        raise Refusal("unknown_player", f"{player.name} is not connected.")


def _seats_in_play(table: LiveTable, session: Session) -> list[int]:
    seats = table.own_seats(session)
    if table.details.outcome:
        raise Refusal("not_allowed", "The game is over, and its table is closed.")
    return seats
