"""`position`, which writes a prompt for a test from just the parts that matter."""

from collections.abc import Mapping
from random import Random
from typing import Any

from attrs import fields_dict

from parlour.authoring import DeclarationError, state_checks
from parlour.authoring.game import RulesGame
from parlour.checked_game import Game
from parlour.game_lookup import GameName, find_game
from parlour.positions import BUILT_IN
from parlour.positions.parts import Parts, changed, require, require_seats
from parlour.simulation import LOCAL_TABLE, imagine, new_game
from parlour_protocol.codec import plain
from parlour_protocol.pushes import Prompt
from parlour_protocol.wording import listed

_DEALS_TO_TRY = 50


def position(
    name: GameName,
    /,
    *,
    seat: int | None = None,
    seats: int | None = None,
    seed: int | str = 0,
    **parts: Any,
) -> Prompt[Any]:
    """A prompt with these fields of the view, and these options. The rest is drawn from `seed`.

    Raises ValueError, naming what is wrong, if there is no such position.
    """
    spec = find_game(name).spec
    built_in = BUILT_IN.get(spec.name)
    options = {key: parts.pop(key) for key in fields_dict(spec.options) if key in parts}
    known = [*fields_dict(spec.view), *(built_in.EXTRA_PARTS if built_in else ())]
    known.remove("options")
    for key in parts.keys() - known:
        choices = listed([*known, *fields_dict(spec.options)], "or")
        raise ValueError(f"`{key}` is not a part or an option of {spec.name}: try {choices}.")
    if built_in:
        seat = seat or 0
        start = new_game(name, seed=seed, seats=seats, **options).view(None)
        view = built_in.complete(start, seat, parts, Random(seed))
        return _imagined(spec.name, view, seat, seed).prompt(seat)
    for deal in range(_DEALS_TO_TRY):
        try:
            game = new_game(name, seed=f"{seed} {deal}", seats=seats, **options)
            return _changed_opening(game, seat, parts)
        except (ValueError, DeclarationError) as error:
            complaint = str(error)
    raise ValueError(complaint)


def _imagined(name: str, view: object, seat: int, seed: int | str) -> Game:
    return imagine(Prompt(LOCAL_TABLE, name, seat, 1, view, (), None), seed)


def _changed_opening(start: Game, seat: int | None, parts: Parts) -> Prompt[Any]:
    """For an added game. A dict from seats gives just those entries of a list."""
    require(start.to_act(), "the game is over")
    seat = start.to_act()[0] if seat is None else seat
    require_seats(seat, start.seats)
    opening, given = plain(start.view(seat)), dict(parts)
    for name, part in parts.items():
        if isinstance(part, Mapping) and isinstance(opening.get(name), list):
            given[name] = [part.get(place, entry) for place, entry in enumerate(opening[name])]
    view = changed(start.view(seat), given)
    game = _imagined(start.spec.name, view, seat, start.chance.seed)
    if isinstance(game, RulesGame):
        state_checks.check_state(game.state, game.declaration)
    prompt = game.prompt(seat)
    seen, wanted = plain(prompt.view), plain(view)
    for name in given:
        require(seen[name] == wanted[name], f"seat {seat} would see `{name}` as {seen[name]}")
    return prompt
