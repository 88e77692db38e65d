"""The commands that find somebody to play with: `seek`, `invite`, `fill`, `standin` and others."""

from collections.abc import Sequence

from parlour_protocol.errors import Refusal
from parlour_protocol.names import HOUSE, name_key
from parlour_protocol.pushes import HouseOffer
from parlour_protocol.requests import (
    CallStandIn,
    FillSeek,
    Invite,
    Seek,
    Seeks,
    SendInvitation,
    Sitter,
    Unseek,
)
from parlour_protocol.text import default_seats
from parlour_protocol.text.arguments import (
    TableArguments,
    named_game,
    read_game,
    read_sitter,
    read_table_arguments,
    refuse_extra,
)
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.commands import tables
from parlour_protocol.text.commands.menu import who_is_waiting
from parlour_protocol.text.layout import LONGEST_LIST
from parlour_protocol.text.table_state import TableState
from parlour_protocol.text.user_state import UserState
from parlour_protocol.wording import counted, listed, quoted


def seek(user: UserState, rest: str) -> Script[None]:
    if not rest:
        return (yield from seeks(user))
    game, words = read_game(user.registry, rest.lower().split())
    terms = read_table_arguments(game.spec, [word for word in words if word != "rated"])
    if terms != TableArguments(clock=terms.clock):
        raise CommandError(
            "After the game, seek takes only rated and clock=SECONDS. "
            "To choose options or players, use host."
        )
    yield from tables.identify(user)
    seeking = yield from ask(Seek(game.name, "rated" in words, terms.clock or 0))
    if not user.knows_how_to_resume:
        user.show(user.resume_instructions())
    tables.suggest_a_name(user)
    if seeking.table is None:
        others = counted(seeking.seats - 1, "other player")
        user.show(f"Looking for {others} for {game.name}. You can play something else meanwhile.")
        user.show("To stop looking: unseek")


def seeks(user: UserState) -> Script[None]:
    if found := (yield from ask(Seeks())).seeks:
        user.show(who_is_waiting(user, found, LONGEST_LIST))
    else:
        user.show("Nobody is waiting for a game. To be the first: seek GAME")


def unseek(user: UserState, rest: str) -> Script[None]:
    named, extra = _optional_game(user, rest.split())
    refuse_extra(extra, "Name one game, or none.")
    games = yield from _sought_games(user, named)
    yield from ask(Unseek(named))
    for game in games:
        user.social.seek_ended(game)
    user.show(f"You are no longer looking for a game of {listed(games, 'or')}.")


def _optional_game(user: UserState, words: Sequence[str]) -> tuple[str | None, Sequence[str]]:
    if not words or words[0].lower() in HOUSE:
        return None, words
    game, rest = read_game(user.registry, words)
    return game.name, rest


def _sought_games(user: UserState, only: str | None, preface: str = "") -> Script[list[str]]:
    """Raises a CommandError rather than give none."""
    found = (yield from ask(Seeks())).seeks
    games = [each.game for each in found if each.player == user.name and only in (None, each.game)]
    if not games:
        game = f"a game of {only}" if only else "a game"
        raise CommandError(f"{preface}You are not looking for {game}.")
    return games


def fill(user: UserState, rest: str) -> Script[None]:
    """Fills the table on the screen if it is waiting for players, or else a seek."""
    state, words = _waiting_table(user), rest.split()
    if state is None or (words and words[0].lower() in user.registry):
        return (yield from _fill_seek(user, words))
    arguments, open_seats = read_table_arguments(state.spec, words), state.players.count(None)
    if arguments != TableArguments(sitters=arguments.sitters):
        raise CommandError("A table keeps the options that it was opened with. Name only players.")
    if len(arguments.sitters) > open_seats:
        raise CommandError(f"This table has only {counted(open_seats, 'open seat')}.")
    for sitter in default_seats.opponents_to_fill(
        state.spec, arguments.sitters, user.settings, open_seats
    ):
        request = Invite(state.table, sitter.player, label=sitter.label)
        yield from ask(request, unknown_player=tables.WHO_PLAYS)


def _fill_seek(user: UserState, words: Sequence[str]) -> Script[None]:
    named, words = named_game(user.registry, words)
    games = yield from _sought_games(user, named.name if named else None, "No seat is open here. ")
    if len(games) > 1:
        raise CommandError(f"Say which: {listed((f'fill {game}' for game in games), 'or')}.")
    level = " ".join(words).lower() or "tyro"
    if level not in HOUSE:
        raise CommandError(f"Nothing was done. The house plays as {listed(HOUSE, 'or')}.")
    created = yield from ask(FillSeek(games[0], level))
    yield from tables.enter_table(user, created.table)


def invite(user: UserState, rest: str) -> Script[None]:
    """With a game, it opens a table first."""
    name, *words = rest.split() or [""]
    state = _waiting_table(user)
    if not (name and (state or words)):
        if state:
            raise CommandError(f"Say whom: invite NAME. A friend can also type: join {state.table}")
        example = f"invite {read_sitter(name).player if name else 'NAME'} cribbage"
        raise CommandError(f"You have no open seat. Type host and a game first, or: {example}")
    sitter = read_sitter(name)
    if words:
        words = words[1:] if words[0].lower() == "to" else words
        yield from tables.open_table(user, " ".join(words))
    if not (state := _waiting_table(user)):
        raise CommandError(f"This table has no open seat for {sitter.player}.")
    yield from _invite_to(user, state, sitter)


def _invite_to(user: UserState, state: TableState, sitter: Sitter) -> Script[None]:
    """A player on offer is seated. A person is asked."""
    try:
        yield from ask(Invite(state.table, sitter.player, label=sitter.label))
        return
    except Refusal as refusal:
        if refusal.code != "unknown_player" and (
            state.creator == user.name or sitter.player in HOUSE
        ):
            raise
    try:
        yield from ask(SendInvitation(state.table, sitter.player))
        user.show(f"{sitter.player} is invited.")
    except Refusal as refusal:
        if refusal.code != "unknown_player":
            raise
        friend = quoted(sitter.player)
        user.show(f"Ask {friend} to connect to this server, and type: join {state.table}")


def accept(user: UserState, name: str) -> Script[None]:
    """Joins the table of the latest invitation, or of this player's."""
    host = name_key(name) if name else next(reversed(user.social.invitations), "")
    if host in user.social.invitations:
        user.social.question = None
        return (yield from tables.join(user, user.social.invitations.pop(host).table))
    if not name and isinstance(user.social.question, HouseOffer):
        return (yield from yes(user, ""))
    raise CommandError(f"You have no invitation{f' from {quoted(name)}' if name else ''}.")


def yes(user: UserState, _: str) -> Script[None]:
    """Answers the latest invitation, or offer of the house."""
    question, user.social.question = user.social.question, None
    assert question, "otherwise the word is not a command"
    if isinstance(question, HouseOffer):
        return _fill_seek(user, [question.game])
    return accept(user, question.player)


def standin(user: UserState, name: str) -> Script[None]:
    state = user.require_seat()
    seats = {name_key(player): seat for seat, player in enumerate(state.scene.players)}
    if name and name_key(name) not in seats:
        raise CommandError(f"Nobody called {quoted(name)} sits at this table.")
    yield from ask(CallStandIn(state.table, seats.get(name_key(name))))


def _waiting_table(user: UserState) -> TableState | None:
    state = user.table_state
    return state if state and state.mine and not state.running else None
