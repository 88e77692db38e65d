"""Discards and pegs for the best chance of winning from this score, and can say why."""

from functools import partial

from parlour_bots.cribbage import hints
from parlour_bots.cribbage.claim_values import chance_after_claim
from parlour_bots.cribbage.claims import explain_claim, true_claim
from parlour_bots.cribbage.discards import Discard, rank_discards
from parlour_bots.cribbage.learned_tables import LearnedTables, load_tables
from parlour_bots.cribbage.pegging import chance_after_go, rank_plays
from parlour_bots.cribbage.win_chances import Standing
from parlour_bots.valuation import CHANCE, EVERYTHING, Focus, Valuation
from parlour_protocol.games.cribbage import GO, CribbageView
from parlour_protocol.pushes import Prompt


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


def evaluate(prompt: Prompt[CribbageView], _focus: Focus = EVERYTHING) -> Valuation:
    view, seat = prompt.view, prompt.seat
    standing = Standing.of(view, seat, load_tables())
    if view.showing:
        chances = {
            claim: 100 * chance_after_claim(view, seat, standing, int(claim.split()[1]))
            for claim in (true_claim(view), *prompt.legal)
        }
        return Valuation(CHANCE, "claim", chances, lambda _: explain_claim(view))
    if view.phase == "discard":
        discards = {_discard(each): each for each in rank_discards(view.hand, standing)}
        chances = {action: 100 * each.chance for action, each in discards.items()}
        why = partial(hints.explain_discard, discards, standing)
        return Valuation(CHANCE, "discard", chances, why)
    if GO in prompt.legal:
        reason = f"The count is {view.count}, and each of your cards would pass 31."
        chances = {GO: 100 * chance_after_go(view, seat, standing)}
        return Valuation(CHANCE, "pegging", chances, lambda _: reason)
    plays = rank_plays(view, seat, standing)
    by_action = {
        f"play {card}": play
        for play in plays
        for card in (play.card, *view.hand)
        if card[0] == play.card[0]
    }
    chances = {action: 100 * play.chance for action, play in by_action.items()}
    why = partial(hints.explain_play, by_action, view, seat, standing)
    return Valuation(CHANCE, "pegging", chances, why)


def warm_up() -> None:
    """Loads the learned tables. The search was already compiled on import."""
    load_tables().openings  # noqa: B018


def _discard(discard: Discard) -> str:
    return "discard " + " ".join(discard.thrown)
