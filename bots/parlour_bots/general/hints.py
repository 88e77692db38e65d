"""Explains the general search's choice. It knows no game, so it says only what it measured."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from parlour_bots.general.search import Estimate

# A gap is called clear if it is this many standard errors, over at least this many playouts.
_STANDARD_ERRORS = 2
FEWEST_PLAYOUTS = 5


def explain(ranked: Sequence[Estimate]) -> str:
    """`ranked` is every legal action, best first."""
    if len(ranked) == 1:
        return "It is your only move."
    best = ranked[0]
    others = [each for each in ranked[1:] if each.proved or each.playouts]
    worse = next((each for each in others if _is_clearly_behind(each, best)), None)
    sentences = []
    if best.proved:
        sentences.append(f"With best play on both sides, this move {_outcome(best)}.")
    elif worse is None:
        sentences.append("No move did clearly better than the rest in the games that I imagined.")
    elif worse.proved:
        sentences.append("This did best in the games that I imagined.")
    else:
        lead = f"{_points(best.value - worse.value)} better than '{worse.action}'"
        sentences.append(f"In the games that I imagined, this did {lead} on average.")
    if worse and worse.proved:
        sentences.append(f"Against best play, '{worse.action}' {_outcome(worse)}.")
    if worse and worse is not others[0]:
        sentences.append(f"'{others[0].action}' may be just as good.")
    if len(others) + 1 < len(ranked):
        sentences.append(f"I tried only {len(others) + 1:,} of your {len(ranked):,} moves.")
    return " ".join(sentences)


def compare(best: Estimate, other: Estimate) -> str:
    """Why the best action is better than the other, if it is."""
    if best.proved and other.proved:
        outcomes = (f"'{each.action}' {_outcome(each)}" for each in (best, other))
        return f"With best play on both sides, {' and '.join(outcomes)}."
    if best.proved and best.value > 0:
        return f"With best play on both sides, '{best.action}' wins."
    if not _is_clearly_behind(other, best):
        return f"'{best.action}' did not do clearly better in the games that I imagined."
    if other.proved:
        return f"Against best play, '{other.action}' {_outcome(other)}."
    lead = f"{_points(best.value - other.value)} better than '{other.action}'"
    return f"In the games that I imagined, '{best.action}' did {lead} on average."


def _outcome(proved: Estimate) -> str:
    return "wins" if proved.value > 0 else "loses" if proved.value < 0 else "draws"


def _is_clearly_behind(other: Estimate, best: Estimate) -> bool:
    if best.proved and other.proved:
        return _outcome(other) != _outcome(best)
    if best.proved or other.proved or other.value >= best.value:
        return other.proved and other.value < best.value
    gaps = [ours - theirs for ours, theirs in zip(best.playouts, other.playouts, strict=False)]
    if len(gaps) < FEWEST_PLAYOUTS:
        return False
    return fmean(gaps) > _STANDARD_ERRORS * stdev(gaps) / sqrt(len(gaps))


def _points(gap: float) -> str:
    figure = f"{gap:,.0f}" if gap >= 10 else f"{gap:.2g}"
    return f"{figure} point" if figure == "1" else f"{figure} points"
