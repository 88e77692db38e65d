"""The CPU time of reviewing whole games, and the accuracy that each level of the house gets.

python benchmarks/review_speed.py GAME LEVEL... [--games N]
"""

import argparse
from collections import defaultdict
from statistics import fmean
from time import process_time

from parlour.installed_games import installed_games
from parlour_bots.review import appraise
from parlour_engine.review.moves import Move
from parlour_engine.review.summary import PlayedGame, summarise
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.codec import decode_prompt, plain


def played(game: str, levels: list[str], seed: str) -> PlayedGame:
    games = installed_games()
    running, moves = RunningGame(seed, games, GameConfig(game, len(levels), seed)), list[Move]()
    while running.turns:
        prompt = decode_prompt(plain(running.prompt(min(running.turns))), games)
        action = games[game].bot(levels[prompt.seat]).decide(prompt)
        moves.append(Move(len(moves), prompt, action, "player"))
        running.act(prompt.seat, action)
    return PlayedGame.of(game, running, levels, moves, inherited=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("levels", nargs="+", help="One for each seat.")
    parser.add_argument("--games", type=int, default=10)
    arguments = parser.parse_args()
    definition = installed_games()[arguments.game]
    definition.bot("expert").warm_up()
    times, pieces, grades = [], [], defaultdict[str, list[tuple[int, int, float]]](list)
    for number in range(arguments.games):
        game, appraisals = played(arguments.game, arguments.levels, f"review {number}"), {}
        start = process_time()
        for move in game.choices:
            began = process_time()
            appraisals[move.index] = appraise(definition, move.prompt, move.action, game.effort)
            pieces.append(process_time() - began)
        for seat in summarise(game, appraisals).seats:
            figures = [(each.decisions, each.mistakes, each.accuracy) for each in seat.grades]
            grades[game.players[seat.seat]] += figures
        times.append(process_time() - start)
    print(f"a game: {len(pieces) / len(times):.0f} decisions")
    print(f"its review: {fmean(times):.2f} s on average, {max(times):.2f} s at most")
    print(f"one decision: {1000 * fmean(pieces):.0f} ms, and {1000 * max(pieces):.0f} ms at most")
    for level, figures in grades.items():
        decisions, mistakes, accuracies = zip(*figures, strict=True)
        share = sum(mistakes) / sum(decisions)
        print(f"{level}: accuracy {fmean(accuracies):.2f}, {share:.1%} mistakes")


if __name__ == "__main__":
    main()
