"""Discards and pegs for the best chance of winning from this score, and can say why."""

from collections.abc import Mapping, Sequence

from parlour_bots.cribbage.discards import Discard, weigh_discards
from parlour_bots.cribbage.lore import Lore, load
from parlour_bots.cribbage.pegging import Play, risk_of_reply, weigh_plays
from parlour_bots.cribbage.race import Race
from parlour_engine.games.cribbage.counting import pegs, worth
from parlour_protocol.games.cribbage import GO, CribbageView, reasons_for
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice

# A hint gives points to one decimal place.
_POINTS_WORTH_TELLING = 0.1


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
        return Advice(_discard(discards[0]), _why_discard(discards, race))
    plays = weigh_plays(view, prompt.seat, race)
    return Advice(f"play {plays[0].card}", _why_play(plays, view, prompt.seat, race))


def warm_up() -> None:
    """The search was compiled on import, which leaves the tables."""
    load().openings  # noqa: B018


def _discard(discard: Discard) -> str:
    return "discard " + " ".join(discard.thrown)


def _why_discard(discards: Sequence[Discard], race: Race) -> str:
    best = discards[0]
    # The same ranks in other suits are no alternative worth naming.
    rivals = {
        "throwing " + " ".join(other.thrown): other
        for other in discards
        if [card[0] for card in other.thrown] != [card[0] for card in best.thrown]
    }
    return (
        f"Keeping {' '.join(best.kept)} averages {best.hand:.1f} in the show and should peg "
        f"{best.pegging[0]:.1f} to their {best.pegging[1]:.1f}; "
        f"{'your' if race.dealing else 'their'} crib will average {best.crib:.1f}. "
        f"{_compared(best, rivals, race)}"
    )


def _why_play(plays: Sequence[Play], view: CribbageView, seat: int, race: Race) -> str:
    best = plays[0]
    items = pegs([*(card for _, card in view.pile), best.card])
    if worth(items) >= race.need:
        return f"It pegs {reasons_for(items)}, and that wins the game."
    if len(plays) == 1:
        return f"You have no real choice{f', and it pegs {reasons_for(items)}' if items else ''}."
    rivals = {f"playing {play.card}": play for play in plays[1:]}
    risk = risk_of_reply(view, seat, best.card, race.lore)
    danger = f"they can peg on it {risk:.0%} of the time" if risk else "they cannot peg on it"
    now = f"It pegs {reasons_for(items)}, and {danger}" if items else danger.capitalize()
    return (
        f"{now}. From here you should peg {best.pegging[0]:.1f} to their {best.pegging[1]:.1f}. "
        f"{_compared(best, rivals, race)}"
    )


def _compared(best: Discard | Play, rivals: Mapping[str, Discard | Play], race: Race) -> str:
    """Sets a choice beside the one that makes most points or, if it does itself, the next best."""
    name, richest = max(rivals.items(), key=lambda rival: rival[1].net)
    if richest.net - best.net >= _POINTS_WORTH_TELLING and _percent(best) != _percent(richest):
        return (
            f"You would gain {richest.net - best.net:.1f} more on average by {name}, but you "
            f"need {race.need} and they need {race.other_need}: this wins {_percent(best)} of "
            f"games, and that {_percent(richest)}."
        )
    name, second = next(iter(rivals.items()))
    gap = best.net - second.net
    worse = f"is {gap:.1f} points worse and " if gap >= _POINTS_WORTH_TELLING else ""
    return (
        f"This wins {_percent(best)} of games; the next best, {name}, {worse}wins "
        f"{_percent(second)}."
    )


def _percent(choice: Discard | Play) -> str:
    return f"{choice.chance:.1%}"
