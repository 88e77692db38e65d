"""The expert at hearts: it deals the unseen cards several ways, and plays each card out in each."""

from parlour_bots.hearts import tyro
from parlour_bots.luck import seed_for
from parlour_engine.chance import Chance
from parlour_engine.games.hearts import Hearts
from parlour_protocol.cards import card_name
from parlour_protocol.games.hearts import HeartsView
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice

# As many as plain Python can play out in a tenth of a second.
_WORLDS = 8


def advise(prompt: Prompt[HeartsView]) -> Advice:
    if prompt.view.phase == "pass":
        return Advice(tyro.decide(prompt), "These are the cards most likely to take points.")
    if len(prompt.legal) == 1:
        return Advice(prompt.legal[0], "It is the only card that you may play.")
    costs = {
        action: sum(_play_out(prompt, action, world) for world in range(_WORLDS)) / _WORLDS
        for action in prompt.legal
    }
    action = min(costs, key=costs.__getitem__)
    name = card_name(action.removeprefix("play "))
    return Advice(action, f"After the {name} you average {costs[action]:.1f} points this deal.")


def decide(prompt: Prompt[HeartsView]) -> str:
    return advise(prompt).action


def warm_up() -> None:
    """There is nothing to compile or load."""


def _play_out(prompt: Prompt[HeartsView], action: str, world: int) -> int:
    game = Hearts.imagine(prompt.view, prompt.seat, Chance(f"{seed_for(prompt)}/{world}", ()))
    game.apply(prompt.seat, action)
    while not game.score_card:
        seat = game.turn
        turn = Prompt(prompt.table, prompt.game, seat, 0, game.view(seat), game.legal(seat), None)
        game.apply(seat, tyro.decide(turn))
    return game.score_card[0][prompt.seat]
