"""What the server sends without being asked."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar

from attrs import field, frozen

from parlour_protocol.events import Event
from parlour_protocol.fields import LEFT_OUT_AT_DEFAULT, Json
from parlour_protocol.framing import LONGEST_LINE
from parlour_protocol.ratings import RatingChange, Standing

PROTOCOL_VERSION = 1

ViewT = TypeVar("ViewT", covariant=True)
Reason = Literal["finished", "resigned", "abandoned"]
ByeReason = Literal["replaced", "shutdown", "too_slow", "full", "removed"]


@frozen(getstate_setstate=False)  # Or a subclass that has no slots would be pickled as empty.
class Push:
    type: ClassVar[str]


# The connection


@frozen
class Hello(Push):
    """The first line of every connection."""

    type = "hello"
    text: str
    protocol: int


@frozen
class Bye(Push):
    """The server is about to close the connection."""

    type = "bye"
    reason: ByeReason


# A table


@frozen
class Seated(Push):
    """The player has this seat: sent when it is taken, and after a login that resumes."""

    type = "seated"
    table: str
    game: str
    seat: int
    players: Sequence[str | None]
    """The name shown for each seat, or null for an open one."""
    commit: str | None
    """The SHA-256 of the secret seed. A fixed table has none."""
    fixed: bool
    """Whether its creator gave the table a seed or a setup."""
    creator: str | None = None
    """The name of the player who made the table."""
    sought: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT)
    """Whether this seat is the answer to the player's `seek`, which has now ended."""
    rated: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT)
    """Whether the game counts for ratings."""
    ladder: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT)
    """Whether the server made this table for the ladder."""


@frozen(slots=False)
class Prompt(Push, Generic[ViewT]):
    """The seat must choose one of `legal`. `view` is all that it knows."""

    type = "prompt"
    table: str
    game: str
    seat: int
    turn: int
    """No other prompt at this table has the same."""
    view: ViewT
    legal: Sequence[str]
    """Every legal action, in canonical spelling."""
    time: float | None
    """The seconds left, if the seat is on a clock."""


@frozen(slots=False)
class TableEvent(Push):
    """Something happened at a table. On the wire, the event's fields stand beside `table`."""

    type = "event"
    table: str
    rules: str
    """The table's game, which tells what `kind` means. The name `game` is an event's to use."""
    event: Event


@frozen
class Frame(Push):
    """The table as it stands after a change, for a client that asked for `frames`."""

    type = "frame"
    table: str
    game: str
    seat: int | None
    """Whose view it is. Null for a watcher."""
    players: Sequence[str | None]
    view: Json
    """Null until the game starts."""
    to_act: Sequence[int]
    words: Sequence[str]
    """What has just happened, in sentences for this reader."""


@frozen
class TableNotice(Push):
    """A sentence for a person: these tables are on hold, or their rules changed or failed."""

    type = "notice"
    tables: Sequence[str]
    text: str


@frozen
class Series:
    """The running score of a table and the rematches that led to it."""

    games: int
    wins: Sequence[int]
    """For each seat. A game that counts double, such as a skunk, adds two."""


@frozen
class Result(Push):
    """The game is over: the table's last message."""

    type = "result"
    table: str
    game: str
    reason: Reason
    players: Sequence[str | None]
    scores: Sequence[int]
    winners: Sequence[int]
    """Seats. One that resigned never wins."""
    resigned: Sequence[int]
    detail: Json
    """The game's own class, or an empty mapping if the game never started."""
    seed: str | None
    """At a fixed table, only its creator gets it."""
    salts: Sequence[str]
    """One for each seat, empty for none."""
    series: Series | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """At a rematch: the score so far, with this game."""
    ratings: Sequence[RatingChange | None] | None = field(
        default=None, metadata=LEFT_OUT_AT_DEFAULT
    )
    """At a rated table, one for each seat: of the player who began in it, or null for the house."""
    assisted: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT, kw_only=True)
    """Whether its player asked for a hint."""


# Talk and invitations


@frozen
class Told(Push):
    """What `player` said with `tell`: to the recipient alone, or to a `table`."""

    type = "told"
    player: str
    text: str
    table: str | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    watchers: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT)
    """Whether only the table's watchers hear it."""


@frozen
class Invited(Push):
    """`player` asks the recipient to `join` this table."""

    type = "invited"
    table: str
    game: str
    player: str
    options: Mapping[str, Json]
    clock: float
    fixed: bool
    rated: bool


@frozen
class Rematch(Push):
    """`player` wants to play the table `previous` again, and waits at `table`."""

    type = "rematch"
    table: str
    game: str
    previous: str
    player: str


@frozen
class HouseOffer(Push):
    """A seek has waited half a minute. It goes on, unless `fill_seek` takes up this offer."""

    type = "house_offer"
    game: str
    empty: int
    """How many seats the house would take."""


# Reviews and the ladder


@frozen
class ReviewProgress(Push):
    """To one who waits for a `review`: `done` of its `total` decisions have been priced."""

    type = "progress"
    table: str
    done: int
    total: int


@frozen
class LadderStanding(Push):
    """To a bot on the ladder: its line, after a fit that has counted more of its games."""

    type = "standing"
    game: str
    own: Standing
    lines: int
    """How many lines this game's ladder has."""
    others: Sequence[Standing]
    """For comparison, best first: the house, and the version that the bot offered before."""


# For the house alone


@frozen
class Consult(Push):
    """To the house's `expert` alone: `player` wants a hint, which `advise` must give."""

    type = "consult"
    ticket: int
    player: str
    prompt: Prompt[Any]
    share: Sequence[str] = ()
    """Whose share of the house's time the hint comes from, as in `attendance`."""
    action: str | None = None
    """The legal action that the player asks about."""
    line_bytes: int = LONGEST_LINE
    """The server's limit, which the `advise` must fit."""


@frozen
class Appraise(Push):
    """To the house's `expert` alone: a review needs the cost of the move at `index` in a log."""

    type = "appraise"
    index: int
    prompt: Prompt[Any]
    action: str
    effort: float
    """The share of a review's usual search that the move gets."""
    share: Sequence[str]
    """Whose share of the house's time the review comes from, as in `attendance`."""


@frozen
class Attendance(Push):
    """To the house alone: who is waiting for its moves at this table, from now on."""

    type = "attendance"
    table: str
    seated: bool
    """Whether a player is there, and not only a watcher."""
    share: Sequence[str]
    """The address and then the id of one who is there. It is empty if nobody is."""


PUSHES: dict[str, type[Push]] = {
    push.type: push
    for push in (
        Hello, Bye,
        Seated, Prompt, TableEvent, Frame, TableNotice, Result,
        Told, Invited, Rematch, HouseOffer,
        ReviewProgress, LadderStanding,
        Consult, Appraise, Attendance,
    )
}  # fmt: skip
