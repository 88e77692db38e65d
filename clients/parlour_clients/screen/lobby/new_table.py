"""The page for creating a table: its seats, and the game's options."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve

from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import InputDialog, TextDialog
from parlour_clients.screen.lobby.menu_page import GAP, Form
from parlour_clients.screen.menu import Row, cycle_choice
from parlour_clients.screen.table_page import go_to_table
from parlour_protocol.fields import Scalar
from parlour_protocol.names import HOUSE, read_label
from parlour_protocol.replies import Created, GameInfo, OptionInfo, PlayerList
from parlour_protocol.requests import Create, Sitter, Who
from parlour_protocol.settings import Opponent
from parlour_protocol.text import default_seats
from parlour_protocol.text.arguments import format_value

_NOBODY = "nobody"
_SITTERS = {"me": "a person at this keyboard", "open": "open, for a friend to join"}
_WHO_PLAYS = "The house's levels are beginner, tyro and expert. People can sit here too."
CLOCKS = (0, 5, 10, 20, 30, 60, 120, 300)


class NewTablePage(Form):
    def __init__(self, client: Client, game: GameInfo) -> None:
        super().__init__(client)
        self.title = game.title
        self._game = game
        saved = client.settings.options.get(game.name, {})
        self._options = {name: value for name, value in saved.items() if name in game.options}
        usual = [Sitter(o.player, o.label) for o in client.settings.opponents.get(game.name, ())]
        least, most = game.seats
        self._seats = [Sitter("me"), *usual][:most]
        self._seats += [default_seats.leftover_opponent(usual)] * (least - len(self._seats))
        self._seats += [Sitter(_NOBODY)] * (most - len(self._seats))
        self._bots: list[str] = list(HOUSE)
        self._clock = 0
        self._private = False
        self._rated = False
        self._seed: str | None = None

    def refresh(self) -> None:
        def list_bots(here: PlayerList) -> None:
            offered = [player.name for player in here.players if self._game.name in player.offers]
            self._bots = list(dict.fromkeys([*HOUSE, *offered]))

        self.client.send(Who(), list_bots)

    def help(self) -> TextDialog:
        return TextDialog(self.client, f"{self.title}: the rules", self._game.rules)

    def rows(self) -> list[Row[object]]:
        options = [self._option_row(name, option) for name, option in self._game.options.items()]
        if self._rated:
            options = [Row("    A rated game has the standard options.")]
        return [
            Row("Play", choose=self.start, key="P", note=self._game.summary),
            GAP,
            *self._seat_rows(),
            *options,
            *self._table_rows(),
        ]

    def start(self) -> None:
        client, game = self.client, self._game.name
        seats = [sitter for sitter in self._seats if sitter.player != _NOBODY]

        def created(reply: Created) -> None:
            go_to_table(client, reply.table, game)
            client.save_defaults(options={game: self._options})
            if all(sitter.player in HOUSE for sitter in seats[1:]):
                opponents = [Opponent(sitter.player, sitter.label) for sitter in seats[1:]]
                client.save_defaults(opponents={game: opponents})

        labelled = default_seats.label_shared_keyboard(seats, client.name)
        options = {} if self._rated else self._options
        create = Create(
            game, options, labelled, self._clock, self._private, self._seed, rated=self._rated
        )
        client.send(create, created)

    def _seat_rows(self) -> Iterator[Row[object]]:
        if len(self._seats) == 1:
            return
        for seat, sitter in enumerate(self._seats):
            if seat:
                shown = _SITTERS.get(sitter.player, sitter.player)
                adjust = partial(self._adjust_seat, seat)
                yield Row(f"Seat {seat + 1}", shown, adjust=adjust, note=_WHO_PLAYS)
            if sitter.player not in (_NOBODY, "open"):
                label = "  name" if seat else "Your name"
                entry = partial(
                    self._ask_for_text, "The name at the table", partial(self._name, seat)
                )
                yield Row(label, sitter.label or "-", entry, note="The name shown at this table.")

    def _adjust_seat(self, seat: int, step: int) -> None:
        choices = [*self._bots, *_SITTERS, *[_NOBODY] * (seat >= self._game.seats[0])]
        sitter = self._seats[seat]
        player = cycle_choice(choices, sitter.player, step)
        self._seats[seat] = Sitter(player, None if player == "open" else sitter.label)

    def _name(self, seat: int, text: str) -> None:
        label = read_label(text) if text.strip() else None
        self._seats[seat] = evolve(self._seats[seat], label=label)

    def _option_row(self, name: str, option: OptionInfo) -> Row[object]:
        value = self._options.get(name, option.default)
        label = name.replace("_", " ").capitalize()
        adjust = partial(self._adjust_option, name, option, value)
        if option.least is None or option.most is None:
            meanings = dict(zip(option.choices or (), option.meanings or (), strict=False))
            meaning = meanings.get(str(value), "")
            return Row(label, format_value(value), adjust=adjust, note=option.help, meaning=meaning)
        title = f"{label}: {option.least} to {option.most}"
        entry = partial(self._ask_for_text, title, partial(self._type_option, name, option))
        return Row(label, format_value(value), entry, adjust, note=option.help)

    def _adjust_option(self, name: str, option: OptionInfo, value: Scalar, step: int) -> None:
        if isinstance(value, bool):
            self._options[name] = not value
        elif isinstance(value, str):
            self._options[name] = cycle_choice(option.choices or [value], value, step)
        elif (wanted := value + step * (option.step or 1)) in _values(option):
            self._options[name] = wanted

    def _type_option(self, name: str, option: OptionInfo, text: str) -> None:
        typed = text.strip().replace(",", "")
        if not (typed.isdecimal() and int(typed) in _values(option)):
            steps = f", in steps of {option.step}" if option.step else ""
            raise ValueError(f"Type a number from {option.least} to {option.most}{steps}.")
        self._options[name] = int(typed)

    def _table_rows(self) -> Iterator[Row[object]]:
        def adjust_clock(step: int) -> None:
            self._clock = cycle_choice(CLOCKS, self._clock, step)

        def toggle_private(_: int) -> None:
            self._private = not self._private

        def toggle_rated(_: int) -> None:
            self._rated = not self._rated
            self.menu.point_at(lambda row: row.key == "R")

        def take_seed(text: str) -> None:
            self._seed = text.strip() or None

        clock = f"{self._clock} s" if self._clock else "none"
        yield Row("Clock", clock, adjust=adjust_clock, note="The time for each move.")
        note = "A private table is not listed. Its code is the invitation."
        yield Row("Private", format_value(self._private), adjust=toggle_private, note=note)
        if self._game.seats[1] > 1:
            note = "A rated game needs a password (see Settings), and has no hints."
            yield Row("Rated", format_value(self._rated), adjust=toggle_rated, key="R", note=note)
        note = "The same seed gives the same deals. Such a game counts in no statistics."
        yield Row(
            "Seed", self._seed or "-", partial(self._ask_for_text, "Seed", take_seed), note=note
        )

    def _ask_for_text(self, title: str, on_submit: Callable[[str], object]) -> None:
        self.client.open(InputDialog(self.client, title, on_submit))


def _values(option: OptionInfo) -> range:
    return range(option.least or 0, (option.most or 0) + 1, option.step or 1)
