"""The expert at hearts.

It imagines the other hands (`worlds`), plays each move out in all of them by instinct (`search`),
picks the one that does most for its score and its chance of winning (`stakes`), and says what made
the difference (`reasons`).
"""

from parlour_bots.hearts import reasons, tyro
from parlour_bots.hearts.deals import as_set, cards_of
from parlour_bots.hearts.search import Search
from parlour_bots.luck import seed_for
from parlour_engine.chance import Chance
from parlour_engine.games.hearts import Hearts
from parlour_protocol.games.hearts import HeartsOptions, HeartsSetup, HeartsView
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice


def decide(prompt: Prompt[HeartsView]) -> str:
    if len(prompt.legal) == 1:
        return prompt.legal[0]
    return _action(prompt.view, Search(prompt.view, prompt.seat, seed_for(prompt)).ranking()[0])


def advise(prompt: Prompt[HeartsView]) -> Advice:
    if len(prompt.legal) == 1:
        return Advice(prompt.legal[0], "It is the only card that you may play.")
    search = Search(prompt.view, prompt.seat, seed_for(prompt))
    ranking = search.ranking()
    obvious = as_set(tyro.decide(prompt).split()[1:])
    return Advice(_action(prompt.view, ranking[0]), reasons.explain(search, ranking, obvious))


def warm_up() -> None:
    """Searches a little of a deal that is not passed, which uses all of the compiled code."""
    game = Hearts(4, HeartsOptions(), HeartsSetup(), Chance("warm up", ()))
    game.deal = 3
    game.start()
    search = Search(game.view(game.turn), game.turn, seed=0, worlds=1)
    search.endings(search.ranking()[0])


def _action(view: HeartsView, move: int) -> str:
    return " ".join([view.phase, *cards_of(move)])
