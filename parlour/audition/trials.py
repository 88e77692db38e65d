"""Putting a bot through its trials, in one of the arena's workers."""

from collections.abc import Iterator

from attrs import frozen

from parlour.arena.crew import Crew
from parlour.arena.plan import Fixture
from parlour.arena.results import Forfeit, Thinking
from parlour.audition.positions import positions
from parlour_engine.running_game import GameConfig
from parlour_protocol.registry import GameRegistry

CANDIDATE, PARTNER = 0, 1
"""The two bots that the crew must have."""

# By then the author has enough to go on, and each further failure may cost seconds.
_MOST_FAILURES = 5


@frozen
class Trial:
    name: str
    thinking: Thinking | None = None
    """None if it was skipped."""
    forfeit: Forfeit | None = None


def trials(crew: Crew, game: str, registry: GameRegistry) -> Iterator[Trial]:
    failures, hung = 0, False
    for name, fixture in _fixtures(game, registry):
        if hung or failures == _MOST_FAILURES:
            yield Trial(name)
            continue
        played = crew.play(fixture)
        forfeit = next((each for each in played.forfeits if each.bot == CANDIDATE), None)
        if forfeit:
            failures, hung = failures + 1, forfeit.fault == "hang"
        yield Trial(name, played.thinking[fixture.lineup.index(CANDIDATE)], forfeit)


def _fixtures(game: str, registry: GameRegistry) -> Iterator[tuple[str, Fixture]]:
    spec = registry[game].spec
    for number, position in enumerate(positions(spec), 1):
        terms, moves, seat = position.reach(game, registry)
        lineup = _lineup(terms, seat)
        yield position.name, Fixture(f"{game}-{number}", terms, lineup, moves, len(moves) + 1)
    terms = GameConfig(game, spec.seats[0], "a whole game")
    yield "a whole game", Fixture(f"{game}-whole", terms, _lineup(terms, terms.seats - 1))


def _lineup(terms: GameConfig, candidates_seat: int) -> list[int]:
    return [CANDIDATE if seat == candidates_seat else PARTNER for seat in range(terms.seats)]
