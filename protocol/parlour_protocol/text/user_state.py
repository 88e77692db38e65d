"""What the text dialect knows of one connection's user, and how each push updates it."""

from collections import deque
from collections.abc import Sequence

from parlour_protocol.events import Event, Start
from parlour_protocol.names import GUEST_PREFIX
from parlour_protocol.pushes import (
    Bye,
    ByeReason,
    HouseOffer,
    Invited,
    Prompt,
    Push,
    Rematch,
    Result,
    ReviewProgress,
    Seated,
    TableEvent,
    TableNotice,
    Told,
)
from parlour_protocol.ratings import YOU_NEED_A_PASSWORD
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import GameReview
from parlour_protocol.settings import Settings
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.paced_output import BELL, PacedOutput
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Beat
from parlour_protocol.text.review_wording import progress_line
from parlour_protocol.text.social_state import SocialState
from parlour_protocol.text.table_state import TableState

# The line client looks for these four, to follow a takeover.
COME_BACK = "To come back later, connect and type:"
LOGGED_IN = "You are logged in as"
GOODBYE = "Goodbye."
BYE_MESSAGES: dict[ByeReason, str] = {
    "replaced": "You have logged in somewhere else, so this connection ends.",
    "shutdown": "The server is shutting down. Your games are saved.",
    "too_slow": "Too much output was left unread, so this connection ends. Your games are saved.",
    "full": "The server is full. Try again later.",
    "removed": "The operator has ended this connection.",
}
# The server words its errors for JSON clients. These replacements reword them for people.
_PLAIN_WORDS = {
    "`text`": "What you say",
    "`options.": "`",
    "`set.": "`",
    "`": "'",
    "be an integer": "be a whole number",
    "be true or false": "be on or off",
    ", not a string.": ".",
    YOU_NEED_A_PASSWORD: f"{YOU_NEED_A_PASSWORD} Use login NAME PASSWORD.",
}


class UserState:
    def __init__(self, registry: GameRegistry) -> None:
        self.registry = registry
        self.output = PacedOutput()
        self.name: str | None = None
        self.token: str | None = None
        self.has_password = False
        self.knows_how_to_resume = False
        """Whether the user has been shown a code, or has typed a code or a password."""
        self.table_states: dict[str, TableState] = {}
        """The unfinished tables at which the player sits or watches."""
        self.current_table: str | None = None
        """The id of the table on the screen, even a finished one, or None at the menu."""
        self.last_finished: TableState | None = None
        """The last table that was seen to end."""
        self.rematch_table: str | None = None
        """The table that `again` means, if it is known."""
        self.last_review: GameReview | None = None
        """The one whose mistakes `retry` counts."""
        self.reminded_tables: set[str] = set()
        """The tables that the user has already been told are waiting for a move."""
        self.unconfirmed_tables: set[str] = set()
        """During a login: the tables known before it, which may belong to another player."""
        self.arrivals = deque[tuple[TableState, TableState | None]]()
        """The tables that seeks have just found, each with any that it replaced on the screen."""
        self.social = SocialState(registry, self.output)
        self.closed = False

    @property
    def settings(self) -> Settings:
        return self.output.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.output.settings = settings
        if self.table_state:
            self.table_state.update_scene(settings)

    @property
    def scene(self) -> Scene:
        """A scene with no players, for output that belongs to no table."""
        return Scene((), (), self.settings)

    @property
    def table_state(self) -> TableState | None:
        """The unfinished table on the screen."""
        return self.table_states.get(self.current_table) if self.current_table else None

    def require_seat(self) -> TableState:
        """The table on the screen. Raises a CommandError unless the player has a seat at it."""
        if self.table_state and self.table_state.mine:
            return self.table_state
        if self.table_state:
            raise CommandError("You are only watching this table. Type leave for the menu.")
        if self.current_table:
            raise CommandError(
                "The game is over. Type again for another, or press Enter for the menu."
            )
        raise CommandError("You are not at a table. Type the name of a game to start one.")

    def require_finished_table(self) -> TableState:
        """The table that has just ended on the screen. Raises a CommandError if there is none."""
        if self.last_finished and self.last_finished.table == self.current_table:
            return self.last_finished
        raise CommandError("You are not at a table. For the games that you have played: stats")

    def add_table(self, table: str, game: str, players: Sequence[str | None]) -> TableState:
        definition = self.registry[game]
        self.table_states[table] = TableState(table, definition.spec, players, definition.text)
        return self.table_states[table]

    def go_to(self, table: str | None) -> None:
        self.current_table = table
        if self.table_state:
            self.table_state.reset_renderer(self.settings)
            self.reminded_tables.discard(self.table_state.table)

    def turn_to(self, table: str | None) -> TableState | None:
        """Puts a table, or the menu, on the screen. Returns the table that this has replaced."""
        earlier = self.table_state if table != self.current_table else None
        if earlier and earlier.mine:
            place = f" at {earlier.spec.name}" if table else ""
            self.show(f"Your seat{place} is kept. To go back to it: join {earlier.table}\n")
            if earlier.prompts:
                self.reminded_tables.add(earlier.table)
        self.go_to(table)
        return earlier

    def show(self, text: Beat | str) -> None:
        self.output.show(text)

    def show_error(self, message: str) -> None:
        for jargon, plain_words in _PLAIN_WORDS.items():
            message = message.replace(jargon, plain_words)
        self.show(BELL * self.settings.bell + self.scene.paint(message, "red"))

    def handle_push(self, push: Push, now: float) -> None:
        match push:
            case TableEvent(table, _, event) if state := self.table_states.get(table):
                self._handle_event(state, event)
            case Prompt(table) if state := self.table_states.get(table):
                state.prompts[push.seat], state.prompted_at[push.seat] = push, now
                if table != self.current_table:
                    self._remind(state, "waits for your move")
            case Seated():
                self._handle_seated(push)
            case Result(table) if state := self.table_states.pop(table, None):
                self._handle_result(state, push)
            case Rematch(_, game, previous, player):
                self.rematch_table = previous
                self.show(f"{player} wants another game of {game}. Type again to sit down.")
            case Told() | Invited() | HouseOffer():
                self.social.handle_push(push, self.current_table)
            case TableNotice(_, text):
                self.show(self.scene.paint(text, "yellow"))
            case ReviewProgress():
                self.show(progress_line(push))
            case Bye(reason):
                self._handle_bye(reason)

    def _handle_event(self, state: TableState, event: Event) -> None:
        if state.table == self.current_table:
            for beat in state.narrate(event):
                self.show(beat)
        else:
            state.apply_event(event)
            if isinstance(event, Start):
                self._remind(state, "has begun")

    def _handle_seated(self, push: Seated) -> None:
        if push.table not in self.table_states or push.table in self.unconfirmed_tables:
            self.unconfirmed_tables.discard(push.table)
            self.add_table(push.table, push.game, push.players)
        state = self.table_states[push.table]
        state.apply_seated(push, self.settings)
        if push.table != self.current_table:
            # This is a returning player, who is about to see a list of their games anyway.
            self.reminded_tables.add(push.table)
        if push.sought:
            self._handle_found(state)

    def _handle_found(self, found: TableState) -> None:
        """A seek has found its table. The user is taken there, unless they are in a game."""
        earlier, name = self.table_state, found.spec.name
        self.social.seek_ended(name)
        if earlier is found:
            return
        bell = BELL * self.settings.bell
        if earlier and earlier.mine and earlier.running:
            news = f"Your game of {name}, {found.summary()}, is ready."
            self.show(f"\n{bell}{self.scene.paint(news, 'bold')}")
            self.show(f"To go to it: join {found.table}\nThis game will be kept.\n")
            self.arrivals.append((found, None))
        else:
            self.show(f"{bell}Your game of {name} is ready.")
            self.arrivals.append((found, self.turn_to(found.table)))

    def _remind(self, state: TableState, news: str) -> None:
        table = state.table
        if table not in self.reminded_tables:
            self.reminded_tables.add(table)
            self.show(f"{state.spec.title} {news}. To go back to it: join {table}")

    def _handle_result(self, state: TableState, result: Result) -> None:
        state.apply_result(result)
        self.reminded_tables.discard(state.table)
        if state.played_here:
            self.rematch_table = state.table
        if state.table != self.current_table:
            news = f"{state.spec.title} has ended{state.verdict(result)}"
            self.show(f"{news} To see how: watch {state.table}")
            self.show("\n".join(state.rating_changes(result)))
            return
        self.last_finished = state
        self.show(Beat(state.render_result(result), wait=1))
        if state.played_here and result.seed is not None and result.reason != "abandoned":
            self.show("To see what your moves cost, type review.")
        again = "Type again for another game, or press" if state.played_here else "Press"
        self.show(f"{again} Enter for the menu.")

    def _handle_bye(self, reason: ByeReason) -> None:
        self.closed = True
        self.output.hurry()
        self.show(BYE_MESSAGES[reason])
        if self.token and reason not in ("replaced", "removed"):
            self.show(self.resume_instructions(is_leaving=True))

    def resume_instructions(self, is_leaving: bool = False) -> str:
        self.knows_how_to_resume = True
        if self.has_password:
            return f"{COME_BACK} login {self.name} and your password"
        by_code = f"{COME_BACK} resume {self.token}"
        if (self.name or "").startswith(GUEST_PREFIX):
            return by_code
        advice = "Then choose a password" if is_leaving else "Or choose a password now"
        return f"{by_code}\n{advice}, which is easier to remember: login {self.name} PASSWORD"
