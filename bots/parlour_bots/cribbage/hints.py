"""The words of a hint for a discard or a card: the points expected, and the chance of winning."""

from collections.abc import Mapping, Sequence

from parlour_bots.cribbage.discards import Discard
from parlour_bots.cribbage.pegging import Play, risk_of_reply
from parlour_bots.cribbage.win_chances import Standing
from parlour_engine.games.cribbage.counting import pegs, worth
from parlour_protocol.games.cribbage import CribbageView, reasons_for

# A hint gives points to one decimal place.
_MIN_POINTS_SHOWN = 0.1


def explain_discard(discards: Sequence[Discard], standing: Standing) -> str:
    best = discards[0]
    # The same ranks in other suits are no alternative worth naming.
    alternatives = {
        "throwing " + " ".join(other.thrown): other
        for other in discards
        if [card[0] for card in other.thrown] != [card[0] for card in best.thrown]
    }
    return (
        f"Keeping {' '.join(best.kept)} averages {best.hand:.1f} in the show and should peg "
        f"{best.pegging[0]:.1f} to their {best.pegging[1]:.1f}; "
        f"{'your' if standing.dealing else 'their'} crib will average {best.crib:.1f}. "
        f"{_compared(best, alternatives, standing)}"
    )


def explain_play(plays: Sequence[Play], view: CribbageView, seat: int, standing: Standing) -> str:
    best = plays[0]
    items = pegs([*(card for _, card in view.pile), best.card])
    if worth(items) >= standing.need:
        return f"It pegs {reasons_for(items)}, and that wins the game."
    if len(plays) == 1:
        return f"You have no real choice{f', and it pegs {reasons_for(items)}' if items else ''}."
    alternatives = {f"playing {play.card}": play for play in plays[1:]}
    risk = risk_of_reply(view, seat, best.card, standing.learned)
    danger = f"they can peg on it {risk:.0%} of the time" if risk else "they cannot peg on it"
    now = f"It pegs {reasons_for(items)}, and {danger}" if items else danger.capitalize()
    return (
        f"{now}. From here you should peg {best.pegging[0]:.1f} to their {best.pegging[1]:.1f}. "
        f"{_compared(best, alternatives, standing)}"
    )


def _compared(
    best: Discard | Play, alternatives: Mapping[str, Discard | Play], standing: Standing
) -> str:
    """Compares the best choice with the one that scores most, or else with the next best."""
    name, highest = max(alternatives.items(), key=lambda alternative: alternative[1].net)
    if highest.net - best.net >= _MIN_POINTS_SHOWN and _percent(best) != _percent(highest):
        return (
            f"You would gain {highest.net - best.net:.1f} more on average by {name}, but you "
            f"need {standing.need} and they need {standing.other_need}: this wins "
            f"{_percent(best)} of games, and that {_percent(highest)}."
        )
    name, second = next(iter(alternatives.items()))
    gap = best.net - second.net
    if gap < _MIN_POINTS_SHOWN and _percent(best) == _percent(second):
        return f"This wins {_percent(best)} of games, and {name} is about as good."
    worse = f"is {gap:.1f} points worse and " if gap >= _MIN_POINTS_SHOWN else ""
    return (
        f"This wins {_percent(best)} of games; the next best, {name}, {worse}wins "
        f"{_percent(second)}."
    )


def _percent(choice: Discard | Play) -> str:
    return f"{choice.chance:.1%}"
