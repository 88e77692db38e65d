"""The ratings of `beginner` and `expert`, given that `tyro`'s is 1500.

    python benchmarks/rating_anchors.py cribbage expert --games 1000

The level plays standard games, from each seat in turn, with `tyro` in the other seats. Its rating
follows from how often it finishes ahead of a `tyro`. A tie is half, and half a game is added to
each side, so that a level that never loses has a finite rating.
"""

import argparse
from math import log
from statistics import fmean

from scipy.stats import beta

from parlour.bot_runner.house_bot import as_a_client_sees_it
from parlour.installed_games import installed_games, use_game_files
from parlour_engine.game_results import ranks
from parlour_engine.rating_model import POINTS_PER_LOG_ODDS, anchors
from parlour_engine.running_game import GameConfig, RunningGame


def share_beaten(game: str, level: str, number: int) -> float:
    """Plays one game, and returns the share of the `tyro`s that the level finished ahead of."""
    definition = installed_games()[game]
    seats = max(2, definition.spec.seats[0])
    table = RunningGame("bench", installed_games(), GameConfig(game, seats, f"anchors {number}"))
    own = number % seats
    while table.outcome is None:
        prompt = as_a_client_sees_it(table.prompt(min(table.turns)))
        bot = definition.bot(level if prompt.seat == own else "tyro")
        table.act(prompt.seat, bot.decide(prompt))
    others = ranks(table.outcome, definition.rules.lowest_wins, handed_over=())
    rank = others.pop(own)
    return fmean((rank < other) + (rank == other) / 2 for other in others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("level", choices=["beginner", "expert"])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--game-file", action="append")
    args = parser.parse_args()

    use_game_files(args.game_file)
    if args.level == "expert":
        installed_games()[args.game].bot("expert").warm_up()
    won = sum(share_beaten(args.game, args.level, number) for number in range(args.games))
    # Each game counts once, however many seats it has, which errs toward a wide interval.
    share, tyro = beta(won + 0.5, args.games - won + 0.5), anchors(args.game)["tyro"]
    rating, low, high = (
        tyro + POINTS_PER_LOG_ODDS * log(each / (1 - each))
        for each in (share.mean(), *share.interval(0.95))
    )
    print(
        f"{args.game}, {args.level}: ahead of tyro {won / args.games:.1%} of the time in "
        f"{args.games:,} games; rating {rating:.0f} ({low:.0f} to {high:.0f})"
    )


if __name__ == "__main__":
    main()
