"""How near a rating comes to the skill of a simulated player, who plays only the house.

    python benchmarks/rating_accuracy.py

Skills are drawn from 1000 to 2000. Each game is against levels drawn at random, and the order of
finishing is drawn as the model assumes. So this tests the arithmetic, and not the assumption.
"""

from math import log
from random import Random
from statistics import fmean

from parlour_engine.game_results import GameResult, Placing
from parlour_engine.rating_model import (
    HOUSE_PLAYERS,
    NEWCOMER,
    POINTS_PER_LOG_ODDS,
    Rating,
    anchors,
    rate,
)

PLAYERS, PERSON = 500, 99


def after_a_game(rating: Rating, skill: float, game: str, seats: int, luck: Random) -> Rating:
    levels = luck.choices(list(HOUSE_PLAYERS), k=seats - 1)
    field = [(PERSON, skill), *((id, anchors(game)[HOUSE_PLAYERS[id]]) for id in levels)]
    field.sort(key=lambda seat: log(luck.expovariate(1)) - seat[1] / POINTS_PER_LOG_ODDS)
    placings = [
        Placing(id, None, rank, 0, rank == 1, False) for rank, (id, _) in enumerate(field, 1)
    ]
    result = GameResult("", game, 1, 0, False, True, False, True, False, placings)
    return rate(result, {PERSON: rating})[PERSON]


def main() -> None:
    luck = Random(0)
    for game, seats in ("cribbage", 2), ("hearts", 4):
        players = [(NEWCOMER, luck.uniform(1000, 2000)) for _ in range(PLAYERS)]
        for games in range(1, 101):
            players = [(after_a_game(*each, game, seats, luck), each[1]) for each in players]
            if games in (10, 30, 100):
                error = fmean(abs(rating.mu - skill) for rating, skill in players)
                held = fmean(r.interval[0] <= skill <= r.interval[1] for r, skill in players)
                print(f"{game}, {games} games: mean error {error:.0f}, in the interval {held:.0%}")


if __name__ == "__main__":
    main()
