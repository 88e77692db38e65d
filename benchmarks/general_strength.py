"""How strong the general bots are in the example games.

    python benchmarks/general_strength.py lines
    python benchmarks/general_strength.py match ohhell expert beginner --deals 20
    python benchmarks/general_strength.py match liars expert ismcts --deals 300 --first-round

`lines` plays tic-tac-toe against every line of play. In a `match`, each deal is played once with
the first bot in each seat, and the intervals are over deals. `ismcts` is OpenSpiel's Python ISMCTS,
which is given as much CPU time for a decision as `expert` takes.
"""

import argparse
from collections import Counter
from copy import deepcopy
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import Any

from parlour.arena.confidence_intervals import Confidence, Interval
from parlour.game_files import load_game_file
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.codec import dumps
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry

EXAMPLES = Path(__file__).parents[1] / "examples" / "games"


class HouseBot:
    """The same view always gets the same move, so each is searched and timed only once."""

    def __init__(self, bot: Any) -> None:
        self._bot = bot
        self._moves: dict[bytes, str] = {}
        self.times: list[float] = []

    def decide(self, prompt: Prompt[Any], moves_so_far: list[str]) -> str:
        key = dumps([prompt.seat, prompt.view])
        if key not in self._moves:
            began = process_time()
            self._moves[key] = self._bot.decide(prompt)
            self.times.append(process_time() - began)
        return self._moves[key]


class AtRandom:
    """Chooses afresh each time. In a game with few views, `beginner` is one fixed strategy."""

    def __init__(self) -> None:
        self._luck = Random(0)
        self.times: list[float] = []

    def decide(self, prompt: Prompt[Any], moves_so_far: list[str]) -> str:
        return self._luck.choice(prompt.legal)


class Ismcts:
    """Searches in OpenSpiel's own compiled Kuhn poker, or in one round of its Liar's Dice."""

    def __init__(self, rival: HouseBot, exploration: float) -> None:
        self._rival, self._exploration = rival, exploration
        self._luck = Random(0)
        self._simulations = 0
        self.times: list[float] = []

    def decide(self, prompt: Prompt[Any], moves_so_far: list[str]) -> str:
        import numpy as np
        import pyspiel
        from open_spiel.python.algorithms import ismcts, mcts

        if prompt.game == "kuhn":
            game = pyspiel.load_game("kuhn_poker")
            numbers = {"check": 0, "fold": 0, "bet": 1, "call": 1}
        else:
            dice = len(prompt.view.cup[prompt.seat])
            game = pyspiel.load_game("liars_dice", {"numdice": dice})
            bids = [f"bid {n} {face}" for n in range(1, 2 * dice + 1) for face in range(1, 7)]
            numbers = {action: number for number, action in enumerate([*bids, "liar"])}
        history = [numbers[action] for action in moves_so_far]

        def resample(*_: object) -> Any:
            state = game.new_initial_state()
            for action in self._deal(prompt) + history:
                state.apply_action(action)
            return state

        simulations = self._affordable_simulations()
        luck = np.random.RandomState(self._luck.getrandbits(32))
        evaluator = mcts.RandomRolloutEvaluator(1, luck)
        bot = ismcts.ISMCTSBot(game, evaluator, self._exploration, simulations, random_state=luck)
        bot.set_resampler(resample)
        began = process_time()
        chosen = bot.step(resample())
        self.times.append(process_time() - began)
        self._simulations += simulations
        return next(action for action in prompt.legal if numbers[action] == chosen)

    def _affordable_simulations(self) -> int:
        if not (self.times and self._rival.times):
            return 1000
        return round(fmean(self._rival.times) * self._simulations / sum(self.times))

    def _deal(self, prompt: Prompt[Any]) -> list[int]:
        """OpenSpiel's chance outcomes: this seat's own card or dice, and the other's at random."""
        if prompt.game == "kuhn":
            own = ["JQK".index(prompt.view.card[prompt.seat][0])]
            other = [(own[0] + self._luck.choice((1, 2))) % 3]
        else:
            own = [die - 1 for die in prompt.view.cup[prompt.seat]]
            other = self._luck.choices(range(6), k=len(own))
        return other + own if prompt.seat else own + other


def every_line(table: RunningGame, bot: HouseBot, seat: int) -> Counter[str]:
    """How the bot's games end, over every series of moves that the other seat can make."""
    if table.outcome:
        winners = table.outcome.winners
        return Counter(["won" if seat in winners else "lost" if winners else "drawn"])
    prompt, ends = table.prompt(min(table.turns)), Counter[str]()
    for action in [bot.decide(prompt, [])] if prompt.seat == seat else prompt.legal:
        after = deepcopy(table, {id(table.game): table.game.copy()})
        after.act(prompt.seat, action)
        ends += every_line(after, bot, seat)
    return ends


def play(table: RunningGame, bots: list[Any], seat: int, first_round: bool) -> tuple[float, float]:
    """The seat's share of the win, and how far its score is above the mean of all the seats."""
    game, moves = table.game, []
    while table.turns and not (first_round and "liar" in moves):
        prompt = table.prompt(min(table.turns))
        forced = len(prompt.legal) == 1
        moves.append(prompt.legal[0] if forced else bots[prompt.seat].decide(prompt, moves))
        table.act(prompt.seat, moves[-1])
    leaders = game.leaders(range(game.seats))
    return (seat in leaders) / len(leaders), game.scores()[seat] - fmean(game.scores())


def play_deal(
    games: GameRegistry, config: GameConfig, bot: Any, rival: Any, first_round: bool
) -> tuple[float, float]:
    """The means of `play`, with the bot in each seat in turn."""
    seats, results = range(config.seats), []
    for seat in seats:
        bots = [bot if each == seat else rival for each in seats]
        results.append(play(RunningGame("bench", games, config), bots, seat, first_round))
    wins, points = zip(*results, strict=True)
    return fmean(wins), fmean(points)


def shown(interval: Interval, style: str) -> str:
    return f"{interval.mean:{style}} ({interval.low:{style}} to {interval.high:{style}})"


def print_times(name: str, times: list[float]) -> None:
    if times:
        print(f"{name}: {1000 * fmean(times):.1f} ms a decision, {1000 * max(times):.0f} at worst")


def lines(arguments: argparse.Namespace) -> None:
    games = GameRegistry(load_game_file(EXAMPLES / "tictactoe.py"))
    bot = HouseBot(games["tictactoe"].bot(arguments.bot))
    for seat, mark in enumerate("XO"):
        table = RunningGame("bench", games, GameConfig("tictactoe", 2, "any"))
        ends = every_line(table, bot, seat)
        print(f"as {mark}: won {ends['won']}, drawn {ends['drawn']}, lost {ends['lost']}")
    print_times(arguments.bot, bot.times)


def match(arguments: argparse.Namespace) -> None:
    games = GameRegistry(load_game_file(EXAMPLES / f"{arguments.game}.py"))
    game = games[arguments.game]
    bot = HouseBot(game.bot(arguments.bot))
    others = {"random": AtRandom(), "ismcts": Ismcts(bot, arguments.exploration)}
    rival = others.get(arguments.rival) or HouseBot(game.bot(arguments.rival))
    options = {"dice": arguments.dice} if arguments.dice else {}
    results = []
    for deal in range(arguments.deals):
        config = GameConfig(game.name, game.spec.seats[0], f"{arguments.seed} {deal}", options)
        results.append(play_deal(games, config, bot, rival, arguments.first_round))
    wins, points = map(list, zip(*results, strict=True))
    print(f"{arguments.bot} against {arguments.rival}, {len(wins):,} deals, with 95% intervals")
    print(f"share of wins: {shown(Confidence().bounded(wins, 0, 1), '.1%')}")
    print(f"points above the mean: {shown(Confidence().unbounded(points, stdev(points)), '+.3f')}")
    print_times(arguments.bot, bot.times)
    print_times(arguments.rival, rival.times)


def main() -> None:
    levels = ["beginner", "tyro", "expert"]
    parser = argparse.ArgumentParser(description="Measures the general bots in the examples.")
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("lines")
    command.set_defaults(run=lines)
    command.add_argument("bot", choices=levels, nargs="?", default="expert")
    command = commands.add_parser("match")
    command.set_defaults(run=match)
    command.add_argument("game", choices=["tictactoe", "kuhn", "liars", "ohhell"])
    command.add_argument("bot", choices=levels)
    command.add_argument("rival", choices=[*levels, "random", "ismcts"])
    command.add_argument("--deals", type=int, default=100)
    command.add_argument("--seed", default="report")
    command.add_argument("--dice", type=int, help="The dice in each cup, in liars.")
    command.add_argument("--first-round", action="store_true", help="Stop liars at the first call.")
    command.add_argument("--exploration", type=float, default=1.4, help="The UCT constant.")
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
