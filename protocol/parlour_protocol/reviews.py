"""A review: what each decision of a finished game cost, by what its seat knew at the time."""

from collections.abc import Collection, Sequence
from typing import Literal

from attrs import evolve, field, frozen

from parlour_protocol.fields import LEFT_OUT_AT_DEFAULT, Json

Letter = Literal["A", "B", "C", "D", "F"]

MISTAKES_SHOWN = 10
"""How many of each seat's mistakes carry their position."""


@frozen
class Appraisal:
    """What `expert` makes of one move, from its prompt alone."""

    kind: str
    unit: str
    measure: Literal["chance", "score"]
    """Whether values are chances of winning, in percent, or on the scale of the game's scores."""
    par: float | None
    """The chance of winning or the final score that `expert` expects from here, if it can say."""
    best: str
    cost: float
    random_cost: float
    """The mean cost of all the legal actions."""
    mistake: bool
    why: str


@frozen
class Decision:
    """A move that a seat chose from several, and what it cost."""

    index: int
    """Its place in the record's `log`."""
    seat: int
    kind: str
    """Such as `discard`, `pegging`, `pass` or `lead`."""
    action: str
    best: str
    cost: float
    """The value of `best` less that of `action`, in the review's `unit`."""
    mistake: bool
    """Whether the cost is beyond the noise of the search."""
    why: str
    view: Json = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """What the seat saw. Only each seat's ten costliest mistakes have it."""


@frozen
class Grade:
    """How well a seat made one kind of decision."""

    kind: str
    decisions: int
    mistakes: int
    cost: float
    """Of all those decisions together."""
    accuracy: float
    """1 with no mistake, and 0 if the mistakes cost as much as moves made at random would."""
    letter: Letter


@frozen
class Luck:
    """A result, split into its causes, in the review's `unit`: `cards` + `own` + `others`."""

    result: float
    """How much better the seat did than an even share or, in a solitaire, than `par`."""
    cards: float
    """What the deals, dice and guesses gave it."""
    own: float
    """What its own moves lost. It is never above 0."""
    others: float
    """What the other seats' moves gave it."""


@frozen
class SeatReview:
    """How one seat played. Forced moves, timeouts and the moves of a stand-in are left out."""

    seat: int
    decisions: int
    mistakes: int
    cost: float
    grades: Sequence[Grade]
    timeouts: int
    """How many moves the server made for it."""
    luck: Luck | None
    """Null unless the game was played from its start to its end."""


@frozen
class Review:
    table: str
    game: str
    players: Sequence[str]
    """Who had each seat at the start."""
    scores: Sequence[int]
    unit: str
    """What costs are measured in. It is empty if nobody had a choice to make."""
    par: float | None
    """In a solitaire, what `expert` expects from the opening position: a score, or a chance."""
    seats: Sequence[SeatReview]
    decisions: Sequence[Decision]
    """In the order of play."""


def costliest_mistakes(decisions: Sequence[Decision], seats: Collection[int]) -> list[Decision]:
    """Those that a client shows, in the order in which it numbers them. Each has its `view`."""
    mistakes = [each for each in decisions if each.mistake and each.seat in seats]
    return sorted(mistakes, key=lambda each: (-each.cost, each.index))[:MISTAKES_SHOWN]


def narrowed(review: Review, seat: int | None, brief: bool) -> Review:
    """The part of a review that is about one seat, or that has positions, or both."""
    decisions = [each for each in review.decisions if seat in (None, each.seat)]
    return evolve(
        review,
        seats=[each for each in review.seats if seat in (None, each.seat)],
        decisions=[each for each in decisions if each.view is not None or not brief],
    )
