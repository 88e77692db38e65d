"""Discards and pegs for the best chance of winning from this score, and can say why."""

from parlour_bots.cribbage.claims import advise_claim, true_claim
from parlour_bots.cribbage.discards import Discard, rank_discards
from parlour_bots.cribbage.hints import explain_discard, explain_play
from parlour_bots.cribbage.learned_tables import LearnedTables, load_tables
from parlour_bots.cribbage.pegging import rank_plays
from parlour_bots.cribbage.win_chances import Standing
from parlour_protocol.games.cribbage import GO, CribbageView
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice


def decide(prompt: Prompt[CribbageView], learned: LearnedTables | None = None) -> str:
    return decide_with_effort(prompt, 1, learned)


def decide_with_effort(
    prompt: Prompt[CribbageView], effort: float, learned: LearnedTables | None = None
) -> str:
    """Below 1, it leaves out its one slow search: that of the opening lead, late in the game."""
    view = prompt.view
    if view.showing:
        return true_claim(view)
    if len({action[:-1] for action in prompt.legal}) == 1:
        # In the play, cards that differ only in suit are one choice.
        return prompt.legal[0]
    standing = Standing.of(view, prompt.seat, learned or load_tables())
    if view.phase == "discard":
        return _discard(rank_discards(view.hand, standing)[0])
    return f"play {rank_plays(view, prompt.seat, standing, hurried=effort < 1)[0].card}"


def advise(prompt: Prompt[CribbageView]) -> Advice:
    view = prompt.view
    if view.showing:
        return advise_claim(view)
    if GO in prompt.legal:
        return Advice(GO, f"The count is {view.count}, and each of your cards would pass 31.")
    standing = Standing.of(view, prompt.seat, load_tables())
    if view.phase == "discard":
        discards = rank_discards(view.hand, standing)
        return Advice(_discard(discards[0]), explain_discard(discards, standing))
    plays = rank_plays(view, prompt.seat, standing)
    return Advice(f"play {plays[0].card}", explain_play(plays, view, prompt.seat, standing))


def warm_up() -> None:
    """Loads the learned tables. The search was already compiled on import."""
    load_tables().openings  # noqa: B018


def _discard(discard: Discard) -> str:
    return "discard " + " ".join(discard.thrown)
