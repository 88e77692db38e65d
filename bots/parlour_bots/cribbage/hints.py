"""The words of a hint for a discard or a card: the points expected, and the chance of winning."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from parlour_bots.cribbage.discards import Discard
from parlour_bots.cribbage.pegging import Play, risk_of_reply
from parlour_bots.cribbage.win_chances import Standing
from parlour_engine.games.cribbage.counting import pegs, worth
from parlour_protocol.cards import Card
from parlour_protocol.games.cribbage import CribbageView, Item, reasons_for

# A hint gives points to one decimal place.
_MIN_POINTS_SHOWN = 0.1
# A smaller difference in the risk of a reply is not why one card is better than another.
_MIN_RISK_SHOWN = 0.05


def explain_discard(by_action: Mapping[str, Discard], standing: Standing, about: str) -> str:
    """`by_action` is best first."""
    best, *_ = discards = by_action.values()
    if by_action[about] is not best:
        return _compare_discards(best, by_action[about], standing)
    # The same ranks in other suits are no alternative worth naming.
    alternatives = {
        "throwing " + " ".join(other.thrown): other
        for other in discards
        if [card[0] for card in other.thrown] != [card[0] for card in best.thrown]
    }
    return (
        f"Keeping {' '.join(best.kept)} averages {best.hand:.1f} in the show and should peg "
        f"{_pegging(best)}; "
        f"{'your' if standing.dealing else 'their'} crib will average {best.crib:.1f}. "
        f"{_compared(best, alternatives, standing)}"
    )


def explain_play(
    by_action: Mapping[str, Play], view: CribbageView, seat: int, standing: Standing, about: str
) -> str:
    """`by_action` is best first. Cards of one rank share a Play."""
    best, *_ = plays = list(dict.fromkeys(by_action.values()))
    card, items = about.removeprefix("play "), _pegs(view, best.card)
    if by_action[about] is best and card != best.card:
        return f"Suits do not matter in the play, so {card} is as good as {best.card}."
    if worth(items) >= standing.need:
        name = "It" if card == best.card else best.card
        return f"{name} pegs {reasons_for(items)}, and that wins the game."
    if card != best.card:
        return _compare_plays(best, evolve(by_action[about], card=card), view, seat, standing)
    if len(plays) == 1:
        return f"You have no real choice{f', and it pegs {reasons_for(items)}' if items else ''}."
    alternatives = {f"playing {play.card}": play for play in plays[1:]}
    risk = risk_of_reply(view, seat, best.card, standing.learned)
    danger = f"they can peg on it {risk:.0%} of the time" if risk else "they cannot peg on it"
    now = f"It pegs {reasons_for(items)}, and {danger}" if items else danger.capitalize()
    return (
        f"{now}. From here you should peg {_pegging(best)}. "
        f"{_compared(best, alternatives, standing)}"
    )


def _compare_discards(best: Discard, other: Discard, standing: Standing) -> str:
    """Names the part of the deal in which the best discard gains most."""
    kept, thrown, instead = (" ".join(cards) for cards in (best.kept, best.thrown, other.thrown))
    sign, whose = (1, "your") if standing.dealing else (-1, "their")
    gains = {
        f"Keeping {kept} averages {best.hand:.1f} in the show, against {other.hand:.1f} for "
        f"{' '.join(other.kept)}.": best.hand - other.hand,
        f"With {thrown} in it, {whose} crib averages {best.crib:.1f}, against {other.crib:.1f} "
        f"with {instead}.": sign * (best.crib - other.crib),
        f"Keeping {kept} should peg {_pegging(best)}, against {_pegging(other)} for "
        f"{' '.join(other.kept)}.": _margin(best) - _margin(other),
    }
    reason = max(gains, key=gains.__getitem__)
    verdict = _verdict(best, other, thrown, instead, "throwing", standing)
    return f"{reason} {verdict}" if gains[reason] >= _MIN_POINTS_SHOWN else verdict


def _compare_plays(
    best: Play, other: Play, view: CribbageView, seat: int, standing: Standing
) -> str:
    ours, theirs = _pegs(view, best.card), _pegs(view, other.card)
    risk, other_risk = (risk_of_reply(view, seat, p.card, standing.learned) for p in (best, other))
    verdict = _verdict(best, other, best.card, other.card, "playing", standing)
    if worth(ours) > worth(theirs):
        instead = reasons_for(theirs) if theirs else "nothing"
        return f"{best.card} pegs {reasons_for(ours)}, and {other.card} {instead}. {verdict}"
    if other_risk - risk >= _MIN_RISK_SHOWN:
        risks = f"{other.card} {other_risk:.0%} of the time, against {risk:.0%} on {best.card}"
        return f"They can peg on {risks}. {verdict}"
    if best.net - other.net >= _MIN_POINTS_SHOWN:
        totals = f"{_pegging(best)}, against {_pegging(other)} after {other.card}"
        return f"After {best.card} you should peg {totals}. {verdict}"
    return verdict


def _verdict(
    best: Discard | Play, other: Discard | Play, ours: str, theirs: str, verb: str, at: Standing
) -> str:
    """`ours` and `theirs` are the cards of the two choices."""
    if _percent(best) == _percent(other) or best.chance < other.chance:
        return f"Either choice wins about {_percent(best)} of games."
    wins = f"{verb} {ours} wins {_percent(best)} of games, and {theirs} {_percent(other)}."
    if other.net - best.net < _MIN_POINTS_SHOWN:
        return wins[0].upper() + wins[1:]
    return (
        f"You would gain {other.net - best.net:.1f} more on average by {verb} {theirs}, but you "
        f"need {at.need} and they need {at.other_need}: {wins}"
    )


def _pegs(view: CribbageView, card: Card) -> Sequence[Item]:
    return pegs([*(played for _, played in view.pile), card])


def _pegging(choice: Discard | Play) -> str:
    return f"{choice.pegging[0]:.1f} to their {choice.pegging[1]:.1f}"


def _margin(discard: Discard) -> float:
    return discard.pegging[0] - discard.pegging[1]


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
