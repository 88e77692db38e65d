"""What a client can ask. A request's type parameter is the class of its `ok`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Generic, TypeVar, get_args

from attrs import field, frozen

from parlour_protocol import replies
from parlour_protocol.admin import AdminCommand
from parlour_protocol.fields import Between, Items, Json, Length, Read
from parlour_protocol.names import LONGEST_SPELLING, read_label, read_name
from parlour_protocol.records import Record
from parlour_protocol.replies import Ok, State
from parlour_protocol.reviews import Appraisal
from parlour_protocol.validation import LARGEST_INTEGER

OkT = TypeVar("OkT", bound=Ok, covariant=True)

LONGEST_ENTROPY = 64
_YEAR = 365 * 24 * 3600


def _folded(word: str) -> str:
    return word.strip().lower()


Word = Annotated[str, Read(_folded)]
"""A table's id, a game's name or a token: the same in any letter case."""
Label = Annotated[str, Read(read_label)]
Name = Annotated[str, Length(1, LONGEST_SPELLING)]
"""The name of a player who is looked up, in any letter case."""
Seat = Annotated[int, Between(0, LARGEST_INTEGER)]
Seconds = Annotated[float, Between(0, _YEAR)]
Spelling = Annotated[str, Length(0, LONGEST_SPELLING)]
Entropy = Annotated[str, Length(0, LONGEST_ENTROPY)]


@frozen
class Request(Generic[OkT]):
    type: ClassVar[str]


# Players


@frozen
class Login(Request[replies.LoggedIn]):
    """Takes a name, sets a password, or returns as an earlier player."""

    type = "login"
    name: Annotated[str, Read(read_name)] | None = None
    password: Annotated[str, Length(1, 1024)] | None = field(default=None, repr=False)
    token: Word | None = field(default=None, repr=False)


@frozen
class Configure(Request[replies.CurrentSettings]):
    """Reads the player's settings, after changing those in `set`."""

    type = "settings"
    set: Mapping[str, Json] | None = None


@frozen
class Offer(Request[Ok]):
    """Lets others seat the sender by name, for as long as this connection lasts."""

    type = "offer"
    games: Annotated[Sequence[Word], Items(1000)]
    """An empty list withdraws the offer."""
    to: Annotated[Sequence[str], Items(1000)] | None = None
    """The names of the only players who may take it up."""
    most: Annotated[int, Between(0, LARGEST_INTEGER)] = 100
    """How many tables each of them may seat the sender at, at once."""
    clock: Seconds = 1
    """The shortest clock that the sender accepts."""
    ladder: bool = False
    """The server seats the sender in these games by itself, and rates it among the bots."""
    version: Label | None = None
    """Names the bot's code. On the ladder, each version has a rating of its own."""


@frozen
class Ping(Request[Ok]):
    """Does nothing."""

    type = "ping"


@frozen
class Quit(Request[Ok]):
    """Closes the connection, after the reply. Seats are kept."""

    type = "quit"


# Listings


@frozen
class Info(Request[replies.ServerInfo]):
    """Describes the server."""

    type = "info"


@frozen
class Games(Request[replies.GameList]):
    """Lists the games, with their options and rules."""

    type = "games"


@frozen
class Tables(Request[replies.TableList]):
    """Lists public tables and the sender's own, newest first."""

    type = "tables"
    game: Word | None = None
    mine: bool = False
    state: State | None = None
    after: Word | None = None


@frozen
class Who(Request[replies.PlayerList]):
    """Lists who is connected, in order of name."""

    type = "who"
    after: Spelling | None = None


@frozen
class History(Request[replies.PastGames]):
    """Lists the sender's finished games, newest first."""

    type = "history"
    game: Word | None = None
    after: Word | None = None


@frozen
class Stats(Request[replies.Statistics]):
    """Gives a player's statistics, after resetting the sender's own if asked to."""

    type = "stats"
    name: str | None = None
    reset: bool | Word = False


@frozen
class Leaderboard(Request[replies.Standings]):
    """Lists a game's rated players, best first, or with `bots` its ladder."""

    type = "leaderboard"
    game: Word
    bots: bool = False
    start: Annotated[int, Between(0, LARGEST_INTEGER)] = 0
    """How many lines to skip."""
    count: Annotated[int, Between(1, 100)] = 100


# Coming to a table


@frozen
class Sitter:
    """An entry of `seats` that carries a label."""

    player: str
    label: Label | None = None


@frozen
class Create(Request[replies.Created]):
    """Makes a table. Each of `seats` is `me`, `open` or an offered player."""

    type = "create"
    game: Word
    options: Mapping[str, Json] | None = None
    seats: Annotated[Sequence[str | Sitter], Items(100)] | None = None
    """By default `me`, and then `tyro` up to the game's least number of seats."""
    clock: Seconds = 0
    """Seconds for each decision, or 0 for no limit."""
    private: bool = False
    """Keeps the table out of other people's lists."""
    seed: Entropy | None = None
    """Makes the game repeatable, and the table fixed."""
    setup: Mapping[str, Json] | None = None
    """Stacks the game, and makes the table fixed."""
    rated: bool = False
    """Makes the game count for its players' ratings. There are no hints at such a table."""


@frozen
class Join(Request[replies.SeatTaken]):
    """Takes that open seat, or the first one."""

    type = "join"
    table: Word
    seat: Seat | None = None
    label: Label | None = None
    salt: Entropy = ""


@frozen
class Invite(Request[replies.SeatTaken]):
    """Puts an offered player in an open seat of a table that the sender created."""

    type = "invite"
    table: Word
    player: str
    seat: Seat | None = None
    label: Label | None = None


@frozen
class Watch(Request[replies.TableView]):
    """Follows a table's public events and its result."""

    type = "watch"
    table: Word


@frozen
class Leave(Request[Ok]):
    """Stops watching, or gives up a seat before the start."""

    type = "leave"
    table: Word


@frozen
class Again(Request[replies.Created]):
    """Sits down for a rematch of a finished table. The first to ask creates it."""

    type = "again"
    table: Word


@frozen
class Seek(Request[replies.Seeking]):
    """Waits for others who seek the same. It replaces the sender's earlier seek of this game."""

    type = "seek"
    game: Word
    rated: bool = False
    clock: Seconds = 0


@frozen
class Unseek(Request[Ok]):
    """Ends the sender's seek of this game, or all of their seeks."""

    type = "unseek"
    game: Word | None = None


@frozen
class Seeks(Request[replies.SeekList]):
    """Lists the sender's seeks, and then the others that have waited longest."""

    type = "seeks"


@frozen
class FillSeek(Request[replies.Created]):
    """Starts a sought game now, with those who wait for it, and the house in the empty seats."""

    type = "fill_seek"
    game: Word
    level: Word = "tyro"


# During a game


@frozen(slots=False)
class Act(Request[Ok]):
    """Answers a prompt."""

    type = "act"
    table: Word
    turn: int
    action: str


@frozen
class View(Request[replies.TableView]):
    """Shows the table as one of the sender's seats sees it, or as a watcher does."""

    type = "view"
    table: Word
    seat: Seat | None = None


@frozen
class WantFrames(Request[Ok]):
    """Asks for a `frame` after each change at the sender's tables, while this connection lasts."""

    type = "frames"
    on: bool = True


@frozen
class Hint(Request[replies.Advice]):
    """Asks what `expert` would do, and what each action is worth."""

    type = "hint"
    table: Word
    turn: int
    action: str | None = None
    """A legal action, to be compared with `expert`'s."""


@frozen
class Advise(Request[Ok]):
    """From the house's `expert` alone: answers a `consult`."""

    type = "advise"
    ticket: int
    action: str
    why: str
    unit: str = ""
    values: Annotated[Sequence[replies.ActionValue], Items(replies.MOST_VALUES)] = ()


@frozen
class CallStandIn(Request[Ok]):
    """Lets the house play for those who are not connected, until they return. It ends rating."""

    type = "standin"
    table: Word
    seat: Seat | None = None
    """Only for the player who has this seat."""


@frozen
class Resign(Request[Ok]):
    """Gives up a running game."""

    type = "resign"
    table: Word
    seat: Seat | None = None


@frozen
class Abandon(Request[Ok]):
    """Ends a table that the sender created, and at which nobody sits but the house."""

    type = "abandon"
    table: Word


# Talk


@frozen
class Say(Request[Ok]):
    """Talks to the table, from a seat."""

    type = "say"
    table: Word
    text: str


@frozen
class Tell(Request[Ok]):
    """Talks to one `player`, or to a `table`, even a finished one. The others get `told`."""

    type = "tell"
    text: str
    player: Name | None = None
    table: Word | None = None
    """Until the result, what a watcher says reaches only the other watchers."""


@frozen
class SendInvitation(Request[Ok]):
    """Asks a connected person to join a table where the sender waits. They get `invited`."""

    type = "invitation"
    table: Word
    player: Name


@frozen
class StepAway(Request[Ok]):
    """Tells a table that the sender has turned to something else, or is `back`."""

    type = "step_away"
    table: Word
    back: bool = False


@frozen
class Ignore(Request[replies.IgnoreList]):
    """Stops a player's talk and invitations, and seeks with them. With no `player`, only lists."""

    type = "ignore"
    player: Name | None = None
    undo: bool = False


# After a game


@frozen
class GetRecord(Request[replies.GameRecord]):
    """Gives a finished game, whole."""

    type = "record"
    table: Word


@frozen
class Replay(Request[replies.Positions]):
    """Gives positions of a finished table, or of a record, with every hand open."""

    type = "replay"
    table: Word | None = None
    record: Record | None = None
    start: Annotated[int, Between(0, LARGEST_INTEGER)] = 0
    count: Annotated[int, Between(0, 200)] = 100


@frozen
class GetReview(Request[replies.GameReview]):
    """Asks what the decisions of a finished game cost: one seat's, or everybody's."""

    type = "review"
    table: Word
    seat: Seat | None = None
    brief: bool = False
    """Lists only each seat's ten costliest mistakes in `decisions`."""


@frozen
class Appraised(Request[Ok]):
    """From the house's `expert` alone: answers an `appraise`, with no `appraisal` if it failed."""

    type = "appraised"
    table: Word
    index: int
    appraisal: Appraisal | None = None


@frozen
class Retry(Request[replies.Created]):
    """Makes a fixed table at a decision of a finished game, with the house in the other seats."""

    type = "retry"
    table: Word
    index: int
    """The decision's place in the record's `log`. The sender takes the seat that made it."""


# The operator


@frozen
class Admin(Request[replies.AdminReport]):
    """One of the operator's commands, as `parlour admin` sends it."""

    type = "admin"
    secret: Word = field(repr=False)
    command: AdminCommand
    subject: Spelling | None = None
    """A player's name, an address, or for `players` how the names begin."""
    table: Word | None = None
    seconds: Seconds | None = None
    """How long a mute or a ban lasts. By default, until it is lifted."""
    connected: bool = False
    after: Spelling | None = None


REQUESTS: dict[str, type[Request[Ok]]] = {
    request.type: request
    for request in (
        Login, Configure, Offer, Ping, Quit,
        Info, Games, Tables, Who, History, Stats, Leaderboard,
        Create, Join, Invite, Watch, Leave, Again, Seek, Unseek, Seeks, FillSeek,
        Act, View, WantFrames, Hint, Advise, CallStandIn, Resign, Abandon,
        Say, Tell, SendInvitation, StepAway, Ignore,
        GetRecord, Replay, GetReview, Appraised, Retry,
        Admin,
    )
}  # fmt: skip


def reply_class(request: type[Request[OkT]]) -> type[OkT]:
    """The class of the `ok` that answers this request."""
    bases: Any = vars(request)["__orig_bases__"]
    reply: type[OkT] = get_args(bases[0])[0]
    return reply
