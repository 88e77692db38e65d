"""Who sits where at a new table, when a person has named only some of them."""

from collections.abc import Sequence

from parlour_protocol.games.spec import GameSpec
from parlour_protocol.names import GUEST_PREFIX, HOUSE
from parlour_protocol.registry import GameDefinition
from parlour_protocol.requests import Sitter
from parlour_protocol.settings import Settings
from parlour_protocol.text.mistake import Mistake
from parlour_protocol.wording import quoted

_ME, _OPEN, _TYRO = Sitter("me"), Sitter("open"), Sitter("tyro")


def usual_opponents(spec: GameSpec, settings: Settings) -> list[Sitter]:
    return [Sitter(each.player, each.label) for each in settings.opponents.get(spec.name, ())]


def stand_in(opponents: Sequence[Sitter]) -> Sitter:
    """Who takes a seat that is left over. A level named alone takes them all."""
    alone = len(opponents) == 1 and opponents[0].player in HOUSE and not opponents[0].label
    return opponents[0] if alone else _TYRO


def fillers(
    spec: GameSpec, named: Sequence[Sitter], settings: Settings, open_seats: int
) -> list[Sitter]:
    """One for each open seat: those named, or else the usual opponents, and then a stand-in."""
    first = named or usual_opponents(spec, settings)
    return [*first, *[stand_in(first)] * open_seats][:open_seats]


def seats_to_play(
    game: GameDefinition, named: Sequence[Sitter], settings: Settings
) -> list[Sitter]:
    """The person who typed, those they named, and the house in the seats that must be filled."""
    spec = game.spec
    least, most = spec.seats
    seats = _with_the_typist(spec, named)
    if most == 1 < len(seats):
        raise Mistake(
            f"{spec.title} is a game for one, with no opponent, "
            f"and it has no option called {quoted(named[-1].player)}."
        )
    if not _opponents(seats):
        seats += usual_opponents(spec, settings)[: max(0, most - len(seats))]
    seats += [stand_in(_opponents(seats))] * (least - len(seats))
    return _with_the_computer(game, seats, settings)


def seats_to_host(
    game: GameDefinition, named: Sequence[Sitter], settings: Settings
) -> list[Sitter]:
    """The person who typed, those they named, and open seats: at least one."""
    spec = game.spec
    least, most = spec.seats
    if most == 1:
        raise Mistake(f"{spec.title} is a game for one: type play {spec.name}.")
    seats = _with_the_typist(spec, named)
    if _OPEN not in seats and len(seats) < most:
        seats.append(_OPEN)
    seats += [_OPEN] * (least - len(seats))
    return _with_the_computer(game, seats, settings)


def labelled(seats: Sequence[Sitter], name: str) -> list[Sitter]:
    """Gives names to the people who share a keyboard, who would otherwise all have the same."""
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


def _with_the_typist(spec: GameSpec, named: Sequence[Sitter]) -> list[Sitter]:
    """Where every seat is named and one is `me`, the typist has evidently counted themselves."""
    counted_in = len(named) == spec.seats[1] and any(each.player == "me" for each in named)
    return list(named) if counted_in else [_ME, *named]


def _with_the_computer(
    game: GameDefinition, seats: list[Sitter], settings: Settings
) -> list[Sitter]:
    wanted = game.text.house_always_sits and len(seats) < game.spec.seats[1]
    if wanted and not any(sitter.player in HOUSE for sitter in seats):
        return [*seats, next(iter(usual_opponents(game.spec, settings)), _TYRO)]
    return seats
