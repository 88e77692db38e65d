"""The expert at hearts.

It samples deals that fit what it has seen (`deal_sampling`), and plays each move out in all of them
(`search`), with a learned policy choosing for every seat (`policy`). It picks the move that is best
for its score and its chance of winning (`evaluation`), and can say why (`hints`).
"""

from parlour_bots.hearts import hints, tyro
from parlour_bots.hearts.bitboards import cards_in, to_bitboard
from parlour_bots.hearts.search import SAMPLES, Search, policy_move
from parlour_bots.luck import seed_for
from parlour_engine.chance import Chance
from parlour_engine.games.hearts import Hearts
from parlour_protocol.games.hearts import HeartsOptions, HeartsSetup, HeartsView
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice


def decide(prompt: Prompt[HeartsView]) -> str:
    return decide_with_effort(prompt, 1)


def decide_with_effort(prompt: Prompt[HeartsView], effort: float) -> str:
    """Searches that share of the usual samples. With none, the policy decides."""
    view, seat, samples = prompt.view, prompt.seat, round(effort * SAMPLES)
    if len(prompt.legal) == 1:
        return prompt.legal[0]
    if not samples:
        return _action(view, policy_move(view, seat))
    return _action(view, Search(view, seat, seed_for(prompt), samples).ranking()[0])


def advise(prompt: Prompt[HeartsView]) -> Advice:
    if len(prompt.legal) == 1:
        return Advice(prompt.legal[0], "It is the only card that you may play.")
    search = Search(prompt.view, prompt.seat, seed_for(prompt))
    ranking = search.ranking()
    novice_move = to_bitboard(tyro.decide(prompt).split()[1:])
    return Advice(_action(prompt.view, ranking[0]), hints.explain(search, ranking, novice_move))


def warm_up() -> None:
    """Compiles all of the code, by running a small search on a deal that has no pass."""
    game = Hearts(4, HeartsOptions(), HeartsSetup(), Chance("warm up", ()))
    game.deal = 3
    game.start()
    search = Search(game.view(game.turn), game.turn, seed=0, samples=1)
    search.playout_results(search.ranking()[0])
    policy_move(search.view, search.seat)


def _action(view: HeartsView, move: int) -> str:
    return " ".join([view.phase, *cards_in(move)])
