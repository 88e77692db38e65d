"""A review in words, for the text dialect, the full-screen client and `parlour review`."""

from collections.abc import Sequence
from datetime import UTC, datetime
from textwrap import indent
from typing import Any

from attrs import evolve

from parlour_protocol.pushes import ReviewProgress
from parlour_protocol.replies import PastGame
from parlour_protocol.reviews import Decision, Review, SeatReview
from parlour_protocol.settings import Settings
from parlour_protocol.text.layout import columns
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Renderer
from parlour_protocol.text.sentences import personal, with_names
from parlour_protocol.text.table_state import told_apart
from parlour_protocol.wording import counted

NO_GAMES = "You have not finished a game yet."
NO_CHOICES = "Nobody made a choice, so there is nothing to review."
NO_MISTAKES = "No move was clearly worse than expert's."

# A shorter review is over before its progress could be read.
_FEWEST_DECISIONS_FOR_PROGRESS = 60


def date(past: PastGame) -> str:
    return f"{datetime.fromtimestamp(past.ended, UTC):%Y-%m-%d}"


def opponents(past: PastGame) -> str:
    names = enumerate(told_apart(past.players))
    return ", ".join(name for seat, name in names if seat not in past.mine) or "-"


def outcome(past: PastGame) -> str:
    marks = " (hints)" if past.assisted else " (fixed)" if past.fixed else ""
    if past.reason == "abandoned":
        return "abandoned"
    if len(past.mine) != 1:
        return "/".join(map(str, past.scores)) + marks
    (seat,) = past.mine
    if seat in past.resigned:
        return f"resigned{marks}"
    verb = "lost" if seat not in past.winners else "won" if len(past.winners) == 1 else "tied"
    others = "/".join(str(score) for other, score in enumerate(past.scores) if other != seat)
    return f"{verb}, {past.scores[seat]}{others and f' to {others}'}{marks}"


def amount(number: float, unit: str, places: int = 1) -> str:
    """`7.2`, or `7.2%` for a chance of winning."""
    return f"{number:z.{places}f}" + "%" * _is_chance(unit)


def _signed(number: float, unit: str) -> str:
    return "+" * (round(number, 1) > 0) + amount(number, unit)


def _is_chance(unit: str) -> bool:
    return unit.startswith("%")


def what_is_lost(unit: str) -> str:
    return "the chance of winning" if _is_chance(unit) else f"the {unit}"


def about_costs(unit: str) -> str:
    measure = "the chance of winning" if _is_chance(unit) else unit
    return f"Costs are measured in {measure}, and never with hindsight."


def looking_at(progress: ReviewProgress) -> str:
    return f"The house is looking at {counted(progress.total, 'decision')}..."


def progress_line(progress: ReviewProgress) -> str:
    """A line at the start, and after each quarter of the work. Otherwise it is empty."""
    done, total = progress.done, progress.total
    if not done:
        return looking_at(progress)
    is_quarter = 4 * done // total > 4 * (done - 1) // total
    return f"  {done / total:.0%}" if is_quarter and total >= _FEWEST_DECISIONS_FOR_PROGRESS else ""


def mistake(number: int, decision: Decision, unit: str, renderer: Renderer[Any]) -> str:
    """The position, the move, the better one and the reason. The decision must have its view."""
    scene = renderer.scene
    action, best, why = (
        _shown(text, renderer) for text in (decision.action, decision.best, decision.why)
    )
    heading = f"Mistake {number} ({decision.kind}) cost {amount(decision.cost, unit)}"
    position = renderer.table(decision.view, decision.seat).strip("\n")
    moves = columns([(f"{scene.name(decision.seat)} chose", action), ("Better was", best)])
    return f"{scene.paint(heading, 'bold')}\n{indent(position, '  ')}\n\n{moves}\n  {why}"


def mistakes_in_brief(
    first: int, decisions: Sequence[Decision], unit: str, renderer: Renderer[Any]
) -> str:
    """A row for each, numbered from `first`."""
    whom = renderer.scene.whom
    rows = [
        (
            number,
            amount(each.cost, unit),
            each.kind,
            _shown(f"{whom(each.seat)} chose {each.action}; better {each.best}", renderer),
        )
        for number, each in enumerate(decisions, first)
    ]
    return columns(rows, ">>")


def in_words(text: str, scene: Scene) -> str:
    """A move or a reason, with names for the seats. Whatever may be a card is left in letters."""
    return _with_cards(text, evolve(scene, settings=Settings()))


def _shown(text: str, renderer: Renderer[Any]) -> str:
    return (_with_cards if renderer.has_cards else in_words)(text, renderer.scene)


def _with_cards(text: str, scene: Scene) -> str:
    return with_names(personal(text, scene), scene)


def grades(seat: SeatReview, unit: str, scene: Scene) -> str:
    if not seat.decisions:
        return f"{scene.does(seat.seat, 'have', 'has')} no decision to review."
    rows = [
        (each.kind, each.decisions, each.mistakes, amount(each.cost, unit), each.letter)
        for each in seat.grades
    ]
    table = columns([("", "decisions", "mistakes", "cost", "grade"), *rows], "<>>>>")
    return f"{scene.paint(f'{scene.owner(seat.seat)} play', 'bold')}\n{table}"


def timeouts(seat: SeatReview) -> str:
    return f"Left out: {counted(seat.timeouts, 'move')} that the clock made." * bool(seat.timeouts)


def luck(review: Review, seat: SeatReview, scene: Scene) -> str:
    """Par, and how much of the result was luck. It is empty if the review has neither."""
    unit, par, lines = review.unit, review.par, []
    if par is not None and _is_chance(unit):
        lines.append(f"Par: from this start, expert wins {par:.0f}% of games.")
    elif par is not None:
        lines.append(f"Par: from this start, expert scores {par:.1f} on average.")
    if split := seat.luck:
        even = "an even chance" if _is_chance(unit) else "the table's average"
        heading = f"{scene.owner(seat.seat)} result, against {even if par is None else 'par'}"
        parts = [("luck", split.cards), (f"{scene.whose(seat.seat)} moves", split.own)]
        parts += [("the others' moves", split.others)] * (len(review.players) > 1)
        rows = [(cause, _signed(part, unit)) for cause, part in (*parts, ("in all", split.result))]
        lines += [scene.paint(heading, "bold"), columns(rows, "<>")]
    return "\n".join(lines)
