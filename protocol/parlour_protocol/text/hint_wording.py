"""A hint's values in words, for the text dialect and the full-screen client."""

from parlour_protocol.costs import is_clear
from parlour_protocol.replies import ActionValue, Advice
from parlour_protocol.text.review_wording import amount, what_is_lost

NO_VALUES = "There are no values for these moves."


def about_a_move(advice: Advice) -> str:
    """What the move that was asked about would cost, and why."""
    asked = next((each for each in advice.values if each.action == advice.about), None)
    if advice.about == advice.action:
        return f"{advice.action} is expert's choice too. {advice.why}"
    if asked is None:
        return f"{advice.action}. {advice.why}"
    cost = advice.values[0].value - asked.value
    figure = f"{amount(cost, advice.unit)} {advice.unit.removeprefix('% ')}"
    if is_clear(cost, asked.noise):
        return f"{asked.action} costs {figure}, against {advice.action}. {advice.why}"
    if is_clear(cost, noise=0):
        doubt = "That is within the noise of the search, so it may be just as good."
        return f"{asked.action} seems to cost {figure}, against {advice.action}. {doubt}"
    return f"{asked.action} is as good as expert's choice, {advice.action}."


def ranking_heading(advice: Advice) -> str:
    return f"Your moves, by {what_is_lost(advice.unit)} that each would cost"


def ranking(advice: Advice) -> list[tuple[str, str, str]]:
    """For each move, best first: the action, its cost, and a remark."""
    best, *others = advice.values

    def row(each: ActionValue) -> tuple[str, str, str]:
        cost = best.value - each.value
        remark = "" if is_clear(cost, each.noise) else "may be as good"
        return each.action, amount(cost, advice.unit), remark

    return [(best.action, amount(0, advice.unit), "the best"), *map(row, others)]
