"""The words of a hint: what the action risks and may bring, and the chance of winning."""

from collections.abc import Mapping

from parlour_bots.gambler import odds, tyro
from parlour_engine.games.gambler.wheel_games import PRIZE
from parlour_protocol.games.gambler import GamblerView
from parlour_protocol.games.gambler_wheel import BETS, TICKET_PRICE
from parlour_protocol.pushes import Prompt


def explain(
    action: str, by_action: Mapping[str, float], prompt: Prompt[GamblerView], about: str
) -> str:
    """`by_action` is the chance of winning after each legal action."""
    if about != action:
        return _compare(action, about, by_action)
    greedy = tyro.decide(prompt)
    chance_sentence = f"Your chance of winning the game is about {by_action[action]:.1%}"
    if len(by_action) == 1:
        return f"You can buy no more tickets now. {chance_sentence}."
    reasons = [_risk_and_reward(action)]
    prize = _prize(action)
    if prize and prompt.view.cash[prompt.seat] + prize > prompt.view.options.goal:
        reasons.append("A win would take you past the goal.")
    if action == greedy:
        other = _alternative(action, by_action)
    else:
        other = greedy
        earns = "as much" if _same_kind(action, greedy) else "more"
        reasons.append(f"On average '{greedy}' earns {earns}, but it is a race to be first.")
    reasons.append(f"{chance_sentence}, against {by_action[other]:.1%} with '{other}'.")
    return " ".join(reasons)


def _compare(best: str, other: str, by_action: Mapping[str, float]) -> str:
    ours, theirs = _risk_and_reward(best), _risk_and_reward(other)
    if ours == theirs or not _prize(best):
        reasons = ours
    else:
        reasons = f"{ours.replace('It', repr(best), 1)} {theirs.replace('It', repr(other), 1)}"
    return (
        f"{reasons} Your chance of winning the game is about {by_action[best]:.1%} with '{best}', "
        f"against {by_action[other]:.1%} with '{other}'."
    )


def _alternative(action: str, by_action: Mapping[str, float]) -> str:
    """The move that a hint compares with: the best bet of another kind, or the safest move."""
    others = [other for other in by_action if not _same_kind(action, other)]
    return max(others, key=by_action.__getitem__) if action.startswith("bet") else others[0]


def _same_kind(action: str, other: str) -> bool:
    """Whether they differ in no more than the dice that a bet is on."""
    return _prize(action) == _prize(other) if action.startswith("bet") else action == other


def _prize(action: str) -> int | None:
    """What a bet or a stake may win."""
    verb, _, choice = action.partition(" ")
    if verb == "stake":
        return 2 * int(choice)
    return BETS[choice].prize if verb == "bet" else None


def _risk_and_reward(action: str) -> str:
    """What the action risks and may bring."""
    verb, _, choice = action.partition(" ")
    prize = _prize(action)
    if prize is None:
        chance = odds.lottery([()], 1)[PRIZE,]
        ticket = f"A ticket wins ${PRIZE} in {chance:.0%} of lotteries"
        return (
            f"{ticket}, {'but sets you back' if verb == 'spin' else 'and costs'} ${TICKET_PRICE}."
        )
    if verb == "stake":
        return f"It is an even chance to lose ${choice} or win ${prize}."
    chance = odds.bet_chance(choice)
    return f"It pays ${prize} {chance:.0%} of the time, or ${chance * prize:.0f} on average."
