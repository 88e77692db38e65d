"""A player who knows the rules of hearts, and that it should avoid the queen of spades."""

from parlour_bots.luck import luck_for
from parlour_engine.games.hearts.tricks import QUEEN_OF_SPADES
from parlour_protocol.games.hearts import HeartsView
from parlour_protocol.pushes import Prompt


def decide(prompt: Prompt[HeartsView]) -> str:
    """Anything legal, but the queen is given away if she can be, and otherwise kept back."""
    view = prompt.view
    giving = view.phase == "pass" or bool(view.trick and view.trick[0][1][1] != "S")
    preferred = [action for action in prompt.legal if (QUEEN_OF_SPADES in action) == giving]
    return luck_for(prompt).choice(preferred or prompt.legal)
