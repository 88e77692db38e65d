"""`Rules`, the class that a game's author extends."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from parlour.authoring.declaration import Declaration, read_declaration
from parlour.authoring.draws import Draws


class Rules:
    """One game: its state, as annotated fields, and the methods that play it.

    A subclass must have `name`, `seats`, `to_act`, `legal`, `apply` and `scores`. Everything else
    has a default. The first line of its docstring goes on the menu, and the rest is shown by
    `rules`. A subclass with no `name` is not a game, but a base for others.

    A seat's view is an instance of the same class, with HIDDEN in place of what it may not see.
    The methods that make text are called on views, so they have no secret to give away.
    """

    name: ClassVar[str]
    """One word in lower case."""
    seats: ClassVar[int | tuple[int, int]]
    """The number of seats, or the least and the most."""
    title: ClassVar[str] = ""
    """The default is the name of the class, with spaces between its words."""
    version: ClassVar[int] = 1
    """Raise it whenever a stored game would replay differently."""
    lowest_wins: ClassVar[bool] = False
    public_moves: ClassVar[bool | Collection[str] | None] = None
    """The first words of the moves that everybody is told, or True for all, or False for none.

    The default is True in a game with no secret or hidden field, and False in any other.
    """
    narrate_changes: ClassVar[bool] = True
    """Whether text says what a move changed, when the move announces nothing itself."""
    how_to_move: ClassVar[str] = (
        "Type one of the moves that are offered, or just enough to pick one."
    )
    bots: ClassVar[Mapping[str, object]] = {}
    """Replaces levels of the house. Each is a `decide`, an object that has one, or a reference."""
    renderer: ClassVar[object] = None
    """Replaces all of the text with a `Renderer` class, or a reference to one."""
    screen: ClassVar[object] = None
    """Replaces the full-screen display with a screen's class, or a reference to one."""

    players: Sequence[int]
    """The seats at this table, from 0."""
    chance: Draws
    """For `start` and `apply` to shuffle and roll with."""

    _declaration: ClassVar[Declaration | None] = None
    _announced: list[str] | None = None

    def __init_subclass__(cls, view: bool = False) -> None:
        if not view:
            cls._declaration = read_declaration(cls, Rules)

    # The rules

    def start(self) -> None:
        """Sets the game up, as far as the first decision."""

    def to_act(self) -> Sequence[int]:
        """The seats that must move, or none once the game is over. Several choose in secret."""
        raise NotImplementedError

    def legal(self, seat: int) -> Iterable[str]:
        """Every move that the seat may make. The first is played if its clock runs out."""
        raise NotImplementedError

    def apply(self, seat: int, action: str) -> None:
        """Makes a legal move, and plays on to the next decision."""
        raise NotImplementedError

    def apply_together(self, actions: dict[int, str]) -> None:
        """Makes the moves of several seats, once all have chosen. The default is each in turn."""
        for seat, action in actions.items():
            self.apply(seat, action)

    def scores(self) -> Sequence[int]:
        """A score for each seat. It is also asked of a game that ends early."""
        raise NotImplementedError

    def winners(self) -> Sequence[int]:
        """Those with the best score, unless all have the same, which is a draw.

        A lone player wins with any points or, if the lowest wins, with none.
        """
        scores = self.scores()
        if len(scores) == 1:
            return [0] if (scores[0] <= 0 if self.lowest_wins else scores[0] > 0) else []
        best = min(scores) if self.lowest_wins else max(scores)
        leaders = [seat for seat in self.players if scores[seat] == best]
        return leaders if len(leaders) < len(self.players) else []

    def check_options(self) -> None:
        """Raises ValueError, with a sentence, if the options and the seats do not go together."""

    def tally(self, seat: int) -> Mapping[str, int]:
        """Counts to add to the player's statistics when the game ends."""
        return {}

    # What a seat can infer. The first two are called on its view.

    def could_hold(self, seat: int, card: Any) -> bool:
        """False if play has shown that this card is not among another seat's secret cards."""
        return True

    def must_hold(self, seat: int) -> Iterable[Any]:
        """The cards that are known to be among another seat's secret cards."""
        return ()

    def imagine(self, seat: int) -> None:
        """Adjusts a game that was built from this seat's view, after its secrets are redrawn."""

    # Words. Those that return None leave it to the default.

    def announce(self, text: str) -> None:
        """Tells everybody something, from `start` or `apply`."""
        if self._announced is not None:
            self._announced.append(text)

    @staticmethod
    def who(seat: int) -> str:
        """Stands for a player in any text. Write `{who} wins`: the player reads `You win`."""
        return f"<seat {seat}>"

    @classmethod
    def spell(cls, action: str) -> str:
        """Turns another way of writing a move into the legal one. It may raise ValueError."""
        return action

    @classmethod
    def complete(cls, typed: str, legal: Sequence[str]) -> Sequence[str] | None:
        """The legal moves for which a person's typing could be short."""
        return None

    @classmethod
    def move_text(cls, seat: int, action: str) -> str | None:
        """Narrates a move, to those who may know it."""
        return None

    def objection(self, seat: int, action: str) -> str | None:
        """Says why a move is illegal. `action` may be any text. It is called on the seat's view."""
        return None

    def table_text(self, seat: int | None) -> str | None:
        """Draws the table for a seat, or for a watcher. It is called on their view."""
        return None

    def question_text(self, seat: int) -> str | None:
        """The few words before `>`. It is called on the seat's view."""
        return None

    @classmethod
    def statistics_text(cls, played: int, totals: Mapping[str, int]) -> str | None:
        """Describes the sums of a player's tallies."""
        return None
