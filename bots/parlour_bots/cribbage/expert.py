"""Discards and pegs for the best chance of winning from this score, and can say why."""

from parlour_bots.cribbage.discards import Discard, weigh_discards
from parlour_bots.cribbage.lore import Lore, load
from parlour_bots.cribbage.pegging import weigh_plays
from parlour_bots.cribbage.race import Race
from parlour_bots.cribbage.reasons import why_discard, why_play
from parlour_protocol.games.cribbage import GO, CribbageView
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice


def decide(prompt: Prompt[CribbageView], lore: Lore | None = None) -> str:
    view = prompt.view
    if len({action[:-1] for action in prompt.legal}) == 1:
        # In the play, cards that differ only in suit are one choice.
        return prompt.legal[0]
    race = Race.of(view, prompt.seat, lore or load())
    if view.phase == "discard":
        return _discard(weigh_discards(view.hand, race)[0])
    return f"play {weigh_plays(view, prompt.seat, race)[0].card}"


def advise(prompt: Prompt[CribbageView]) -> Advice:
    view = prompt.view
    if GO in prompt.legal:
        return Advice(GO, f"The count is {view.count}, and each of your cards would pass 31.")
    race = Race.of(view, prompt.seat, load())
    if view.phase == "discard":
        discards = weigh_discards(view.hand, race)
        return Advice(_discard(discards[0]), why_discard(discards, race))
    plays = weigh_plays(view, prompt.seat, race)
    return Advice(f"play {plays[0].card}", why_play(plays, view, prompt.seat, race))


def warm_up() -> None:
    """The search was compiled on import, which leaves the tables."""
    load().openings  # noqa: B018


def _discard(discard: Discard) -> str:
    return "discard " + " ".join(discard.thrown)
