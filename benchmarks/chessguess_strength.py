"""The queries and misses that a house player spends at chess guess.

    python benchmarks/chessguess_strength.py expert classic --layouts 200 --every-arrangement

Each seed draws a layout. With --every-arrangement, the pieces are then put on its squares in every
order, and all those games are played. The 95% interval is taken over the seeds.
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import permutations
from statistics import NormalDist, fmean, stdev
from time import process_time
from typing import Any

from parlour.installed_games import installed_games
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.codec import dumps
from parlour_protocol.games.chessguess import PIECES, ChessGuessDetail
from parlour_protocol.pushes import Prompt
from parlour_protocol.records import Entry


class CachingPlayer:
    """The same view always gets the same move, so each is decided, and timed, only once."""

    def __init__(self, decide: Callable[[Prompt[Any]], str]) -> None:
        self.decide = decide
        self.moves: dict[bytes, str] = {}
        self.seconds: list[float] = []

    def play(self, config: GameConfig) -> ChessGuessDetail:
        table = RunningGame("bench", installed_games(), config)
        while table.outcome is None:
            view = dumps(table.game.view(0))
            if view not in self.moves:
                prompt, began = table.prompt(0), process_time()
                action = self.decide(prompt)
                self.seconds.append(process_time() - began)
                self.moves[view] = table.game.read_action(0, action)
            table.enter(Entry("act", 0, self.moves[view]))
        detail = table.outcome.detail
        assert isinstance(detail, ChessGuessDetail)
        return detail


def in_every_order(config: GameConfig) -> Iterator[GameConfig]:
    squares = RunningGame("bench", installed_games(), config).game.view(0).squares
    for pieces in permutations(PIECES["classic"]):
        layout = dict(zip(squares, pieces, strict=True))
        yield GameConfig(config.game, config.seats, config.seed, setup={"layout": layout})


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures a house player at chess guess.")
    parser.add_argument("bot", choices=["beginner", "tyro", "expert"])
    parser.add_argument("variant", choices=PIECES)
    parser.add_argument("--layouts", type=int, default=200)
    parser.add_argument("--every-arrangement", action="store_true", help="for classic")
    parser.add_argument("--seed", default="report")
    arguments = parser.parse_args()
    if arguments.every_arrangement and arguments.variant != "classic":
        parser.error("--every-arrangement is for classic only")
    bot = installed_games()["chessguess"].bot(arguments.bot)
    if arguments.bot == "expert":
        bot.warm_up()
    player, queries, misses = CachingPlayer(bot.decide), [], []
    for n in range(arguments.layouts):
        config = GameConfig(
            "chessguess", 1, f"{arguments.seed} {n}", {"variant": arguments.variant}
        )
        every = in_every_order(config) if arguments.every_arrangement else [config]
        games = [player.play(each) for each in every]
        queries.append(fmean(game.queries for game in games))
        misses.append(fmean(game.misses for game in games))
        player.moves.clear()
    scores = [sum(both) for both in zip(queries, misses, strict=True)]
    margin = NormalDist().inv_cdf(0.975) * stdev(scores) / len(scores) ** 0.5
    mean, worst = 1000 * fmean(player.seconds), 1000 * max(player.seconds)
    print(
        f"{arguments.bot}, {arguments.variant}, {len(scores):,} layouts: {fmean(scores):.3f} "
        f"± {margin:.3f} ({fmean(queries):.2f} queries, {fmean(misses):.2f} misses); "
        f"ms for a move: {mean:.1f} mean, {worst:.0f} worst"
    )


if __name__ == "__main__":
    main()
