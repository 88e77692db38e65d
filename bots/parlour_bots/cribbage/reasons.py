"""Why the expert chose a discard or a card: the points expected, and the chance of winning."""

from collections.abc import Mapping, Sequence

from parlour_bots.cribbage.discards import Discard
from parlour_bots.cribbage.pegging import Play, risk_of_reply
from parlour_bots.cribbage.race import Race
from parlour_engine.games.cribbage.counting import pegs, worth
from parlour_protocol.games.cribbage import CribbageView, reasons_for

# A hint gives points to one decimal place.
_POINTS_WORTH_TELLING = 0.1


def why_discard(discards: Sequence[Discard], race: Race) -> str:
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


def why_play(plays: Sequence[Play], view: CribbageView, seat: int, race: Race) -> str:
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
    if gap < _POINTS_WORTH_TELLING and _percent(best) == _percent(second):
        return f"This wins {_percent(best)} of games, and {name} is about as good."
    worse = f"is {gap:.1f} points worse and " if gap >= _POINTS_WORTH_TELLING else ""
    return (
        f"This wins {_percent(best)} of games; the next best, {name}, {worse}wins "
        f"{_percent(second)}."
    )


def _percent(choice: Discard | Play) -> str:
    return f"{choice.chance:.1%}"
