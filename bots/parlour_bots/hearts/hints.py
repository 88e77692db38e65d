"""The words of a hint: the plan behind the best move, and what the next best would cost.

A plan is named only if the cards fit it (`plans`) and the playouts show the gain that it should
bring (`causes`). The only figure is a cost in points, the same that `hint all` shows.
"""

from collections.abc import Sequence

from parlour_bots.hearts.bitboards import QUEEN, cards_in, to_bitboard
from parlour_bots.hearts.causes import main_cause
from parlour_bots.hearts.plans import Choice, player_name
from parlour_bots.hearts.trials import Trials, is_clear_gap
from parlour_engine.games.hearts.tricks import QUEEN_OF_SPADES, SEATS, card_points
from parlour_protocol.cards import PACK, card_name
from parlour_protocol.games.hearts import trick_winner

# A plan is looked for against only so many of the clearly worse moves. Nobody would make the rest.
_RIVALS = 3
_LIKELY_MOON = 0.7
_WITH_NO_PLAN = {
    "queen": "This way you are less likely to take the queen.",
    "hearts": "This way you take fewer hearts in the rest of the deal.",
}


def explain(trials: Trials, about: str) -> str:
    """Why the best move is better than `about`, or than the rest if that is the best."""
    view, best = trials.view, trials.best
    if len(trials.moves) == 1:
        return "It is the only card that you may play."
    gone = {card for trick in view.tricks for _, card in trick}
    if not any(card_points(card, view.options) for card in set(PACK) - gone):
        return "All the points have been taken, so it makes no difference which card you play."
    if (other := trials.moves[about]) != best:
        return _reason(trials, other) or _with_no_cause(trials, other)
    if to_bitboard(about.split()[1:]) != best:
        return "No card still in play lies between the two, so either will do."
    if not (ranking := trials.runners_up()):
        return "No card still in play lies between yours, so it makes no difference which you play."
    runner_up = ranking[0]
    rivals = [m for m in dict.fromkeys(_rivals(trials, ranking)) if is_clear_gap(trials.gap(m))]
    reasons = {rival: why for rival in rivals[:_RIVALS] if (why := _reason(trials, rival))}
    if reasons:
        rival = min(reasons, key=lambda rival: reasons[rival] in _WITH_NO_PLAN.values())
        return f"{reasons[rival]} {_costs(trials, runner_up, rival)}"
    if is_clear_gap(trials.gap(runner_up)):
        return _costs(trials, runner_up, runner_up)
    if rivals:
        return _costs(trials, runner_up, rivals[0])
    if (trials.results(best).shooter == trials.seat).mean() > _LIKELY_MOON:
        return f"Carry on for the moon. {_costs(trials, runner_up, runner_up)}"
    return f"There is little to choose: {_name(trials, runner_up)} is about as good."


def _rivals(trials: Trials, ranking: Sequence[int]) -> Sequence[int]:
    """The moves against which to look for a plan, in order."""
    view = trials.view
    if view.phase == "pass":
        # The next best pass seldom differs in what matters. So begin with the card that it would
        # cost most to keep.
        swaps = sorted(trials.best_swaps(ranking), key=lambda move: -trials.gap(move).mean())
        return [*swaps, trials.novice]
    # Nobody needs to be told not to take the queen with the queen.
    is_folly = trick_winner([*view.trick, (trials.seat, QUEEN_OF_SPADES)]) == trials.seat
    rest = (move for move in ranking if move != QUEEN or not is_folly)
    return [ranking[0], trials.novice, *rest]


def _costs(trials: Trials, runner_up: int, rival: int) -> str:
    """What the next best move costs, and the one against which the plan was tested."""
    next_best = f"The next best, {_name(trials, runner_up)}, {_cost(trials, runner_up)}"
    if rival == runner_up:
        return f"{next_best}."
    joint = "and" if is_clear_gap(trials.gap(runner_up)) else "but"
    return f"{next_best}, {joint} {_name(trials, rival)} {_cost(trials, rival)}."


def _reason(trials: Trials, rival: int) -> str | None:
    view, seat, best = trials.view, trials.seat, trials.best
    match cause := main_cause(trials.results(best), trials.results(rival), view, seat):
        case None:
            return None
        case "own moon":
            return "Play for the moon: this gives you a better chance of taking every point."
        case "other moon":
            return _stop_the_moon(trials, rival)
        case "jack":
            return "Go for the jack of diamonds: this gives you a better chance of taking it."
        case "game":
            return _for_the_game(trials, rival)
    kept = [card for card in view.hand if card not in cards_in(best)]
    plan = Choice(view, seat, cards_in(best & ~rival), cards_in(rival & ~best), kept).plan(cause)
    return plan or _WITH_NO_PLAN[cause]


def _with_no_cause(trials: Trials, rival: int) -> str:
    if is_clear_gap(trials.gap(rival)):
        return "It does a little better in several ways, and no one of them stands out."
    return "The playouts cannot tell the two apart."


def _stop_the_moon(trials: Trials, rival: int) -> str:
    view, seat = trials.view, trials.seat
    shooters = trials.results(rival).shooter
    shooter = max(set(range(SEATS)) - {seat}, key=lambda player: (shooters == player).sum())
    if not view.points[shooter]:
        return "Guard against a moon: this way it is harder for anybody to take every point."
    threat = f"Stop the moon: {player_name(shooter, seat)} has taken every point so far"
    (card,), (other,) = cards_in(trials.best), cards_in(rival)
    winners = [trick_winner([*view.trick, (seat, each)]) for each in (card, other)]
    if view.trick and winners[0] == seat != winners[1]:
        return f"{threat}, so try to take this trick."
    if card[1] == "H" and winners[0] not in (seat, shooter):
        return f"{threat}, so give a heart to somebody else."
    return f"{threat}, so keep the {card_name(other)} to spoil it later."


def _for_the_game(trials: Trials, rival: int) -> str:
    view, seat = trials.view, trials.seat
    best, other = trials.results(trials.best), trials.results(rival)
    lost, would_lose = (1.0 * (each.game_over & (each.win == 0)) for each in (best, other))
    if (would_lose - lost).mean() > (best.win - other.win).mean():
        return "Keep the game going: if this deal ends it, you lose."
    leader = min(set(range(SEATS)) - {seat}, key=view.scores.__getitem__)
    if is_clear_gap(1.0 * best.points[:, leader] - other.points[:, leader]):
        title = "the leader" if view.scores[leader] < view.scores[seat] else "your nearest rival"
        holds = cards_in(rival) == [QUEEN_OF_SPADES]
        plan = "Save the queen for" if holds else "Aim the points at"
        return f"{plan} {title}, {player_name(leader, seat)}."
    return "Play for the game: this saves few points now, but you are more likely to finish first."


def _name(trials: Trials, move: int) -> str:
    ours, theirs = cards_in(trials.best & ~move), cards_in(move & ~trials.best)
    if trials.view.phase != "pass":
        return f"the {card_name(*theirs)}"
    instead = f" in place of {' '.join(ours)}" if move & trials.best else ""
    return f"passing {' '.join(theirs)}{instead}"


def _cost(trials: Trials, move: int) -> str:
    gap = trials.gap(move)
    return f"costs {gap.mean():.1f} points" if is_clear_gap(gap) else "is about as good"
