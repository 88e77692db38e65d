"""How often one gambler bot beats others, with each seed played from every seat.

    python benchmarks/gambler_strength.py expert first --games 4000

Each seed is played once with the bot in every seat, and the interval is taken over the seeds.
"""

import argparse
import time
from collections.abc import Callable, Mapping
from statistics import NormalDist, fmean, stdev
from typing import Any, TypeAlias

from parlour.installed_games import installed_games
from parlour_bots.gambler import beginner, expert, tyro
from parlour_bots.luck import luck_for
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.games.gambler import GamblerView
from parlour_protocol.pushes import Prompt

Decide: TypeAlias = Callable[[Prompt[Any]], str]


def original_bot(prompt: Prompt[GamblerView]) -> str:
    """The game's first computer player: every ticket, $60 to $90, and any bet but `straight`."""
    if prompt.view.phase == "turn":
        return prompt.legal[-1]
    if prompt.view.phase == "stake":
        return luck_for(prompt).choice(prompt.legal[-4:])
    return luck_for(prompt).choice([bet for bet in prompt.legal if bet != "bet straight"])


BOTS: Mapping[str, Decide] = {
    "beginner": beginner.decide,
    "tyro": tyro.decide,
    "expert": expert.decide,
    "first": original_bot,
}


def wins(config: GameConfig, seat: int, bot: Decide, rival: Decide, times: list[float]) -> bool:
    """Plays one game, and adds to `times` the CPU seconds of each choice that the bot had."""
    table = RunningGame("bench", installed_games(), config)
    while table.outcome is None:
        prompt = table.prompt(min(table.turns))
        began = time.process_time()
        action = (bot if prompt.seat == seat else rival)(prompt)
        if prompt.seat == seat and len(prompt.legal) > 1:
            times.append(time.process_time() - began)
        table.act(prompt.seat, action)
    return seat in table.outcome.winners


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", choices=BOTS)
    parser.add_argument("rival", choices=BOTS, help="takes all the other seats")
    for name, default in ("games", 2000), ("seats", 2), ("start", 100), ("goal", 1000):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--seed", default="report")
    args = parser.parse_args()

    expert.warm_up()
    bot, rival, seats = BOTS[args.bot], BOTS[args.rival], args.seats
    times: list[float] = []
    shares = []
    for group in range(args.games // seats):
        options = {"start": args.start, "goal": args.goal}
        config = GameConfig("gambler", seats, f"{args.seed} {group}", options)
        shares.append(fmean(wins(config, seat, bot, rival, times) for seat in range(seats)))
    margin = NormalDist().inv_cdf(0.975) * stdev(shares) / len(shares) ** 0.5
    print(
        f"{args.bot} against {args.rival}, {seats} seats, ${args.start} to ${args.goal}: "
        f"won {fmean(shares):.1%} +/- {margin:.1%} of {len(shares) * seats:,} games; "
        f"{1000 * fmean(times):.2f} ms a choice, {1000 * max(times):.1f} ms at most"
    )


if __name__ == "__main__":
    main()
