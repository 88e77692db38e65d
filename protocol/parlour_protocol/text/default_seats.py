"""Fills the seats of a new table when the user has named only some of its players."""

from collections.abc import Sequence

from parlour_protocol.games.spec import GameSpec
from parlour_protocol.names import GUEST_PREFIX, HOUSE
from parlour_protocol.registry import GameDefinition
from parlour_protocol.requests import Sitter
from parlour_protocol.settings import Settings
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.wording import quoted

_ME, _OPEN, _TYRO = Sitter("me"), Sitter("open"), Sitter("tyro")


def default_opponents(spec: GameSpec, settings: Settings) -> list[Sitter]:
    return [Sitter(each.player, each.label) for each in settings.opponents.get(spec.name, ())]


def leftover_opponent(opponents: Sequence[Sitter]) -> Sitter:
    """The opponent for any seat that is left over: `tyro`, unless one level was named alone."""
    alone = len(opponents) == 1 and opponents[0].player in HOUSE and not opponents[0].label
    return opponents[0] if alone else _TYRO


def opponents_to_fill(
    spec: GameSpec, named: Sequence[Sitter], settings: Settings, open_seats: int
) -> list[Sitter]:
    """One for each open seat: those named, or else the default opponents, and then the house."""
    first = named or default_opponents(spec, settings)
    return [*first, *[leftover_opponent(first)] * open_seats][:open_seats]


def seats_to_play(
    game: GameDefinition, named: Sequence[Sitter], settings: Settings
) -> list[Sitter]:
    """The user, the players they named, and the house in any other seat that must be filled."""
    spec = game.spec
    least, most = spec.seats
    seats = _with_user(spec, named)
    if most == 1 < len(seats):
        raise CommandError(
            f"{spec.title} is a game for one, with no opponent, "
            f"and it has no option called {quoted(named[-1].player)}."
        )
    if not _opponents(seats):
        seats += default_opponents(spec, settings)[: max(0, most - len(seats))]
    seats += [leftover_opponent(_opponents(seats))] * (least - len(seats))
    return _with_house(game, seats, settings)


def seats_to_host(
    game: GameDefinition, named: Sequence[Sitter], settings: Settings
) -> list[Sitter]:
    """The user, the players they named, and at least one open seat."""
    spec = game.spec
    least, most = spec.seats
    if most == 1:
        raise CommandError(f"{spec.title} is a game for one: type play {spec.name}.")
    seats = _with_user(spec, named)
    if _OPEN not in seats and len(seats) < most:
        seats.append(_OPEN)
    seats += [_OPEN] * (least - len(seats))
    return _with_house(game, seats, settings)


def label_shared_keyboard(seats: Sequence[Sitter], name: str) -> list[Sitter]:
    """Labels the seats of people who share a keyboard, which would otherwise have one name."""
    people = [seat for seat, sitter in enumerate(seats) if sitter.player == "me"]
    unnamed = people if name.startswith(GUEST_PREFIX) and len(people) > 1 else people[1:]
    return [
        Sitter("me", f"Player {people.index(seat) + 1}")
        if seat in unnamed and sitter == _ME
        else sitter
        for seat, sitter in enumerate(seats)
    ]


def _opponents(seats: Sequence[Sitter]) -> list[Sitter]:
    return [sitter for sitter in seats if sitter.player not in ("me", "open")]


def _with_user(spec: GameSpec, named: Sequence[Sitter]) -> list[Sitter]:
    """Puts the user first, unless every seat was named and one of them is `me`."""
    counted_in = len(named) == spec.seats[1] and any(each.player == "me" for each in named)
    return list(named) if counted_in else [_ME, *named]


def _with_house(game: GameDefinition, seats: list[Sitter], settings: Settings) -> list[Sitter]:
    wanted = game.text.house_always_sits and len(seats) < game.spec.seats[1]
    if wanted and not any(sitter.player in HOUSE for sitter in seats):
        return [*seats, next(iter(default_opponents(game.spec, settings)), _TYRO)]
    return seats
