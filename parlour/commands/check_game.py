"""`parlour check game`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from parlour.commands.check import Choices, print_report, selected
from parlour.failure import Failure
from parlour.game_check.named_games import games_named
from parlour.game_check.run import DEFAULT_MOVES, run
from parlour.game_check.sections import SECTIONS


def game(
    game: str,
    /,
    *,
    only: Choices = (),
    moves: Annotated[int, Parameter(validator=Number(gte=1))] = DEFAULT_MOVES,
    junit: Path | None = None,
) -> int:
    """Test a game's rules, and look for leaks of its secrets.

    Parameters
    ----------
    game
        A game file, or the name of an installed game.
    only
        The checks to run, by section or number: --only leaks,2.1
    moves
        About how many moves each check makes. More find rarer faults.
    junit
        Also write the report to this file, as JUnit XML.
    """
    checks, definitions = selected(SECTIONS, only), games_named(game)
    if junit and len(definitions) > 1:
        raise Failure(f"--junit is for one game, but {game} has {len(definitions)}.")
    status = 0
    for place, definition in enumerate(definitions):
        print("\n" * bool(place) + f"Checking {definition.name}.\n", flush=True)
        status |= print_report(definition.name, run(checks, definition, game, moves), junit)
    return status
