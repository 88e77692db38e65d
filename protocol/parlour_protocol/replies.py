"""The answers to requests. Every class but Error goes out as `ok`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias

from attrs import field, frozen

from parlour_protocol.admin import Account, Sanction
from parlour_protocol.errors import Code
from parlour_protocol.fields import LEFT_OUT_AT_DEFAULT, Json, Length, Scalar
from parlour_protocol.pushes import Reason, Series
from parlour_protocol.ratings import PlayerRating, RecordAgainst, Standing
from parlour_protocol.records import Entry, Record
from parlour_protocol.reviews import Review
from parlour_protocol.settings import Settings

RequestId: TypeAlias = int | Annotated[str, Length(0, 64)] | None
State = Literal["waiting", "playing", "finished"]
MOST_VALUES = 500
"""In the reply to `hint`. Hearts has 286 passes, and chess guess up to 384 moves."""


@frozen
class Ok:
    """It is done."""


@frozen
class Error:
    """The request was refused, and changed nothing."""

    code: Code
    message: str


@frozen(slots=False)
class Reply:
    """An answer, with its request's `id`. On the wire, the body's fields stand beside `id`."""

    id: RequestId
    body: Ok | Error


# Players


@frozen
class LoggedIn(Ok):
    name: str
    token: str
    has_password: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT)


@frozen
class CurrentSettings(Ok):
    settings: Settings


# Listings


@frozen
class ServerInfo(Ok):
    server: str
    version: str
    limits: Mapping[str, float]
    house: Sequence[str]


@frozen
class OptionInfo:
    default: Scalar
    help: str
    choices: Sequence[str] | None = None
    least: int | None = None
    most: int | None = None
    step: int | None = None
    meanings: Sequence[str] | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """A few words for each of `choices`."""


@frozen
class GameInfo:
    name: str
    title: str
    seats: tuple[int, int]
    options: Mapping[str, OptionInfo]
    rules: str
    summary: str = ""
    traits: Mapping[str, Sequence[str]] | None = None
    """How to show each field of the view: `per_seat`, `secret`, `quiet`, `pack`, `dice`, `seat`."""
    fingerprint: str | None = None
    """For a game from a file, a hash of its code."""


@frozen
class GameList(Ok):
    games: Sequence[GameInfo]


@frozen
class TableInfo:
    table: str
    game: str
    players: Sequence[str | None]
    state: State
    commit: str | None
    options: Mapping[str, Json] | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """At a table that waits for players."""
    clock: float = field(default=0, metadata=LEFT_OUT_AT_DEFAULT)
    rated: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT)
    assisted: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT, kw_only=True)
    """Whether its player has asked for a hint."""


@frozen
class TableList(Ok):
    tables: Sequence[TableInfo]
    more: bool


@frozen
class PlayerInfo:
    name: str
    offers: Sequence[str]


@frozen
class PlayerList(Ok):
    players: Sequence[PlayerInfo]
    more: bool


@frozen
class PastGame:
    """A finished game, as in its `result`."""

    table: str
    game: str
    ended: float
    """In seconds since 1970, UTC."""
    players: Sequence[str | None]
    """Who had each seat at the start."""
    mine: Sequence[int]
    """The sender's seats. There are none at a table that the sender only created."""
    reason: Reason
    scores: Sequence[int]
    winners: Sequence[int]
    resigned: Sequence[int]
    fixed: bool
    assisted: bool
    """Whether a hint was given."""


@frozen
class PastGames(Ok):
    games: Sequence[PastGame]
    more: bool


@frozen
class Statistics(Ok):
    """By game, each in that game's own class."""

    stats: Mapping[str, Json]
    ratings: Mapping[str, PlayerRating] | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """For each game in which the player has one."""
    opponents: Mapping[str, Sequence[RecordAgainst]] | None = field(
        default=None, metadata=LEFT_OUT_AT_DEFAULT
    )
    """For each game, the 50 whom the player has met most often, in rated games or not."""


@frozen
class Standings(Ok):
    players: Sequence[Standing]
    more: bool
    house: Mapping[str, int]
    """The fixed rating of each level. It is empty for the ladder, where the house has lines."""
    own: Standing | None = None
    """With the first page of people: the sender's line, wherever it is."""


# Coming to a table


@frozen
class Created(Ok):
    table: str
    commit: str | None


@frozen
class SeatTaken(Ok):
    seat: int


@frozen
class Seeking(Ok):
    """`seated` follows, at once if there is a `table`."""

    table: str | None
    seats: int
    """How many players the game needs."""


@frozen
class SeekInfo:
    player: str
    game: str
    rated: bool
    clock: float
    rating: int | None
    """The player's rating in this game, if they have one."""
    waited: int
    """In seconds."""


@frozen
class SeekList(Ok):
    seeks: Sequence[SeekInfo]
    more: bool


# During a game


@frozen
class TableView(Ok):
    """A table as it stands. `waiting` lists the seats that must act, `house` the house's seats."""

    view: Json
    players: Sequence[str | None]
    commit: str | None = None
    game: str | None = None
    waiting: Sequence[int] = ()
    house: Sequence[int] = ()
    options: Mapping[str, Json] | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """Before the start, when there is no `view` to hold them."""
    clock: float = field(default=0, metadata=LEFT_OUT_AT_DEFAULT)
    series: Series | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """At a rematch: the score of the games that are over."""
    gone: Sequence[int] = field(default=(), metadata=LEFT_OUT_AT_DEFAULT)
    """The seats whose players are not connected. The house stands in for any in `house`."""
    rated: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT)


@frozen
class ActionValue:
    """What `expert` expects from an action. Higher is better."""

    action: str
    value: float
    noise: float = field(default=0, metadata=LEFT_OUT_AT_DEFAULT)
    """The standard error of the action's cost, which is the best value less its own."""


@frozen
class Advice(Ok):
    """An action, and the reason for it in a sentence that a learner can use."""

    action: str
    why: str
    unit: str = field(default="", metadata=LEFT_OUT_AT_DEFAULT)
    """What the values measure, such as `points` or `% chance of winning`."""
    values: Sequence[ActionValue] = field(default=(), metadata=LEFT_OUT_AT_DEFAULT)
    """Every legal action, best first. Of hundreds of actions, the worst may be left out."""
    about: str | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """The action that was asked about, in canonical spelling. `why` then compares the two."""


# Talk


@frozen
class IgnoreList(Ok):
    """Everybody whom the sender now ignores."""

    ignored: Sequence[str]


# After a game


@frozen
class GameRecord(Ok):
    record: Record


@frozen
class Position:
    """A finished game as it stood before `log[index]`, and the move that led there."""

    index: int
    views: Sequence[Json]
    """One for each seat."""
    public: Json
    """A watcher's view."""
    to_act: Sequence[int]
    entry: Entry | None
    """Null at the start."""
    events: Sequence[Json]
    """As they were pushed, the private ones too."""
    words: Sequence[str]


@frozen
class Positions(Ok):
    game: str
    players: Sequence[str]
    length: int
    """The number of entries in the log, and so the `index` of the last position."""
    frames: Sequence[Position]


@frozen
class GameReview(Ok):
    review: Review
    mine: Sequence[int]
    """The seats that the sender had."""


# The operator


@frozen
class AdminReport(Ok):
    text: str = ""
    """What was done."""
    players: Sequence[Account] = ()
    more: bool = False
    sanctions: Sequence[Sanction] = ()
