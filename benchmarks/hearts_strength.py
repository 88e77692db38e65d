"""How many fewer points a deal one player takes at hearts than another.

    python benchmarks/hearts_strength.py OURS THEIRS [--deals N | --games N] [--workers N]
        [--option NAME=VALUE]...

A player is one of the house's levels, a file of weights (that policy, with no search), or the
folder of another checkout of Parlour (its `expert`). Each has two opposite seats, and each deal is
played again with the seats swapped. The deals start from scores of 0, and take the four directions
of the pass in turn. `--games` plays whole games in the same way. Unlike the arena, this asks for no
move that cannot change the score.
"""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from itertools import chain
from pathlib import Path
from statistics import NormalDist, fmean, stdev
from time import process_time

from attrs import frozen

from parlour_bots.hearts.bitboards import cards_in
from parlour_bots.hearts.search import card_dislikes, policy_move
from parlour_engine.chance import Chance
from parlour_engine.games.hearts import Hearts
from parlour_engine.games.hearts.tricks import card_points
from parlour_protocol.games.hearts import ORDER, HeartsOptions, HeartsSetup, HeartsView
from parlour_protocol.pushes import Prompt

Decide = Callable[[Prompt[HeartsView]], str]


class Player:
    def __init__(self, name: str) -> None:
        path = Path(name)
        self.seconds: list[float] = []
        if path.is_dir():
            self._decide = expert_in(path)
        elif path.is_file():
            self._decide = policy_in(path)
        else:
            self._decide = warmed_up(name)

    def decide(self, prompt: Prompt[HeartsView]) -> str:
        view = prompt.view
        if len(card_dislikes(view, prompt.seat)) == 1 or not points_to_play_for(view):
            return prompt.legal[0]
        began = process_time()
        action = self._decide(prompt)
        self.seconds.append(process_time() - began)
        return action


def points_to_play_for(view: HeartsView) -> bool:
    gone = {card for trick in view.tricks for _, card in trick}
    return any(card_points(card, view.options) for card in ORDER if card not in gone)


def warmed_up(level: str) -> Decide:
    module = import_module(f"parlour_bots.hearts.{level}")
    if hasattr(module, "warm_up"):
        module.warm_up()
    return module.decide


def expert_in(checkout: Path) -> Decide:
    """Imports the other checkout's packages in place of ours, and then puts ours back."""

    def unload() -> dict:
        names = [name for name in sys.modules if name.startswith("parlour")]
        return {name: sys.modules.pop(name) for name in names}

    ours, path = unload(), sys.path.copy()
    sys.path[:0] = [str(checkout / package) for package in ("protocol", "engine", "bots")]
    try:
        decide = warmed_up("expert")
        if not Path(decide.__code__.co_filename).resolve().is_relative_to(checkout.resolve()):
            raise SystemExit(f"{checkout} is not a checkout of Parlour.")
        return decide
    finally:
        unload()
        sys.modules |= ours
        sys.path[:] = path


def policy_in(file: Path) -> Decide:
    def decide(prompt: Prompt[HeartsView]) -> str:
        move = policy_move(prompt.view, prompt.seat, file)
        return " ".join([prompt.view.phase, *cards_in(move)])

    return decide


@frozen
class Match:
    ours: str
    theirs: str
    options: HeartsOptions
    seed: str
    whole_games: bool

    def results(self, numbers: range) -> tuple[list[tuple[float, float]], list[list[float]]]:
        """The `duplicate` of each number, and the times that each player's choices took."""
        ours, theirs = Player(self.ours), Player(self.theirs)
        return [self.duplicate(ours, theirs, n) for n in numbers], [ours.seconds, theirs.seconds]

    def duplicate(self, ours: Player, theirs: Player, number: int) -> tuple[float, float]:
        """How many fewer points our seats took than theirs, and our share of the first places."""
        leads, wins = [], []
        for side, seats in enumerate(([ours, theirs] * 2, [theirs, ours] * 2)):
            scores = self.play(seats, number)
            leads.append(fmean(scores[1 - side :: 2]) - fmean(scores[side::2]))
            wins.append(scores[side::2].count(min(scores)) / scores.count(min(scores)))
        return fmean(leads), fmean(wins)

    def play(self, seats: Sequence[Player], number: int) -> list[int]:
        game = Hearts(4, self.options, HeartsSetup(), Chance(f"{self.seed} {number}", ()))
        game.deal = 0 if self.whole_games else number % 4
        game.start()
        while game.to_act() and (self.whole_games or not game.score_card):
            seat = game.to_act()[0]
            prompt = Prompt("match", "hearts", seat, 1, game.view(seat), game.legal(seat), None)
            game.apply(seat, seats[seat].decide(prompt))
        return list(map(sum, zip(*game.score_card, strict=True)))


def with_margin(values: Sequence[float], form: str) -> str:
    margin = NormalDist().inv_cdf(0.975) * stdev(values) / len(values) ** 0.5
    return f"{fmean(values):{form}} ± {margin:{form}}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays duplicate deals of hearts.")
    parser.add_argument("ours")
    parser.add_argument("theirs")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--deals", type=int, default=200)
    length.add_argument("--games", type=int, help="play whole games, instead of single deals")
    parser.add_argument("--workers", type=int, default=1, help="how many processes to play in")
    parser.add_argument("--seed", default="report")
    parser.add_argument("--option", action="append", default=[], help="such as jack=true")
    arguments = parser.parse_args()
    given = (each.split("=") for each in arguments.option)
    options = HeartsOptions(**{name: v if name == "moon" else json.loads(v) for name, v in given})
    names, workers = (arguments.ours, arguments.theirs), arguments.workers
    match = Match(*names, options, arguments.seed, whole_games=bool(arguments.games))
    unit, count = ("game", arguments.games) if arguments.games else ("deal", arguments.deals)
    shares = [range(count * n // workers, count * (n + 1) // workers) for n in range(workers)]
    with ProcessPoolExecutor(workers) as pool:
        results, times = zip(
            *(pool.map if workers > 1 else map)(match.results, shares), strict=True
        )
    leads, wins = zip(*chain(*results), strict=True)
    print(f"{len(leads):,} {unit}s, each played twice, with a 95% interval")
    print(f"{match.ours} takes {with_margin(leads, '.2f')} fewer points a {unit}")
    if match.whole_games:
        print(f"{match.ours} wins {with_margin(wins, '.1%')} of the games")
    for side, name in enumerate(names):
        seconds = [each for share in times for each in share[side]]
        mean, most = 1000 * fmean(seconds), 1000 * max(seconds)
        print(f"{name}: {mean:.1f} ms for a choice that matters, and {most:.0f} at most")


if __name__ == "__main__":
    main()
