"""How many fewer points a deal one player takes at hearts than another.

    python benchmarks/hearts_strength.py OURS THEIRS [--deals N] [--option NAME=VALUE]...

A player is one of the house's levels, a file of weights (that policy, with no search), or the
folder of another checkout of Parlour (its `expert`). Each has two opposite seats, and each deal is
played again with the seats swapped. The deals start from scores of 0, and take the four directions
of the pass in turn. Unlike the arena, this asks for no move that cannot change the score.
"""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from statistics import NormalDist, fmean, stdev
from time import process_time

from parlour_bots.hearts.bitboards import cards_in
from parlour_bots.hearts.deal_sampling import known_part
from parlour_bots.hearts.policy import policy_choices
from parlour_bots.hearts.search import policy_move
from parlour_engine.chance import Chance
from parlour_engine.games.hearts import Hearts
from parlour_engine.games.hearts.tricks import card_points
from parlour_protocol.games.hearts import ORDER, HeartsOptions, HeartsSetup, HeartsView
from parlour_protocol.pushes import Prompt

Decide = Callable[[Prompt[HeartsView]], str]


class Player:
    def __init__(self, name: str) -> None:
        self.name, path = name, Path(name)
        self.seconds: list[float] = []
        if path.is_dir():
            self._decide = expert_in(path)
        elif path.is_file():
            self._decide = policy_in(path)
        else:
            self._decide = warmed_up(name)

    def decide(self, prompt: Prompt[HeartsView]) -> str:
        view = prompt.view
        choice = policy_choices(known_part(view, prompt.seat))[0]
        if choice["count"] == 1 or not points_to_play_for(view):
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


def play_deal(seats: Sequence[Player], options: HeartsOptions, seed: str, number: int) -> list[int]:
    game = Hearts(4, options, HeartsSetup(), Chance(f"{seed} {number}", ()))
    game.deal = number % 4
    game.start()
    while not game.score_card:
        seat = game.to_act()[0]
        prompt = Prompt("match", "hearts", seat, 1, game.view(seat), game.legal(seat), None)
        game.apply(seat, seats[seat].decide(prompt))
    return list(game.score_card[0])


def lead_in(ours: Player, theirs: Player, options: HeartsOptions, seed: str, number: int) -> float:
    """The mean points of their four seats in the two games, less the mean of ours."""
    first = play_deal([ours, theirs] * 2, options, seed, number)
    second = play_deal([theirs, ours] * 2, options, seed, number)
    return fmean(first[1::2] + second[::2]) - fmean(first[::2] + second[1::2])


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays duplicate deals of hearts.")
    parser.add_argument("ours")
    parser.add_argument("theirs")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", default="report")
    parser.add_argument("--option", action="append", default=[], help="such as jack=true")
    arguments = parser.parse_args()
    given = (each.split("=") for each in arguments.option)
    options = HeartsOptions(**{name: v if name == "moon" else json.loads(v) for name, v in given})
    ours, theirs = Player(arguments.ours), Player(arguments.theirs)
    leads = [lead_in(ours, theirs, options, arguments.seed, n) for n in range(arguments.deals)]
    margin = NormalDist().inv_cdf(0.975) * stdev(leads) / len(leads) ** 0.5
    print(f"{len(leads):,} deals, each played twice, with a 95% interval")
    print(f"{ours.name} takes {fmean(leads):.2f} ± {margin:.2f} fewer points a deal")
    for player in ours, theirs:
        print(f"{player.name}: {1000 * fmean(player.seconds):.1f} ms for a choice that matters")


if __name__ == "__main__":
    main()
