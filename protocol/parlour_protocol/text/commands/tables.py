"""The commands that create, join, watch, show and leave tables."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from attrs import fields_dict

from parlour_protocol.errors import Refusal
from parlour_protocol.names import GUEST_PREFIX, HOUSE
from parlour_protocol.registry import GameDefinition
from parlour_protocol.replies import TableView
from parlour_protocol.requests import (
    Abandon,
    Again,
    Create,
    Join,
    Leave,
    Login,
    Sitter,
    Tables,
    View,
    Watch,
)
from parlour_protocol.settings import Settings
from parlour_protocol.text import default_seats
from parlour_protocol.text.arguments import (
    read_game,
    read_table_arguments,
)
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.commands.menu import show_menu
from parlour_protocol.text.table_state import TableState
from parlour_protocol.text.user_state import UserState
from parlour_protocol.wording import listed

_SeatingPlan = Callable[[GameDefinition, Sequence[Sitter], Settings], list[Sitter]]
WHO_PLAYS = f"The house plays as {listed(HOUSE, 'or')}. To play with a friend, use host."


def play(user: UserState, rest: str) -> Script[None]:
    return _create(user, rest, default_seats.seats_to_play)


def host(user: UserState, rest: str) -> Script[None]:
    return _create(user, rest, default_seats.seats_to_host)


def _create(user: UserState, rest: str, plan: _SeatingPlan) -> Script[None]:
    if state := (yield from open_table(user, rest, plan)):
        user.show(f"\n{state.waiting_room()}")
        user.show("To ask somebody who is connected: invite NAME")
        user.show("To give the open seats to the house: fill")
        suggest_a_name(user)


def open_table(
    user: UserState, rest: str, plan: _SeatingPlan = default_seats.seats_to_host
) -> Script[TableState | None]:
    """Returns the new table if it is waiting for players."""
    game, words = read_game(user.registry, rest.split())
    arguments = read_table_arguments(game.spec, words)
    # A saved default may be for an option that the game has since lost.
    saved, known = user.settings.options.get(game.name, {}), fields_dict(game.spec.options)
    usual = {name: saved[name] for name in saved if name in known and not arguments.rated}
    options = usual | arguments.options
    seats = plan(game, arguments.sitters, user.settings)
    name = yield from identify(user)
    seats = default_seats.label_shared_keyboard(seats, name)
    clock = arguments.clock or 0
    create = Create(
        game.name, options, seats, clock, arguments.private, arguments.seed, rated=arguments.rated
    )
    created = yield from ask(create, unknown_player=WHO_PLAYS)
    return (yield from enter_table(user, created.table))


def join(user: UserState, rest: str) -> Script[None]:
    table = _table_in(rest, "join")
    if table in user.table_states and user.table_states[table].mine:
        yield from return_to(user, table)
        return
    yield from identify(user)
    yield from ask(Join(table), table_full=f"To see it: watch {table}")
    suggest_a_name(user)
    if state := (yield from enter_table(user, table)):
        user.show(f"\n{state.waiting_room()}")


def again(user: UserState) -> Script[None]:
    if user.table_state and user.table_state.mine:
        if not user.table_state.running:
            raise CommandError(
                "You have your seat, and this table is waiting for its other players."
            )
        raise CommandError(
            "This game is not over. Finish it, resign or leave, and then type again."
        )
    if user.rematch_table is None:
        finished = yield from ask(Tables(mine=True, state="finished"))
        if not finished.tables:
            raise CommandError("You have not finished a game yet. Type a game's name to start one.")
        user.rematch_table = finished.tables[0].table
    yield from identify(user)
    created = yield from ask(Again(user.rematch_table))
    if created.table in user.table_states:
        yield from return_to(user, created.table)
    elif (yield from enter_table(user, created.table)):
        user.show("The game begins when the others type again too.")


def watch(user: UserState, rest: str) -> Script[None]:
    table = _table_in(rest, "watch")
    if table in user.table_states:
        yield from return_to(user, table)
        return
    seen = yield from ask(Watch(table))
    assert seen.game is not None
    state = user.add_table(table, seen.game, seen.players)
    state.apply_view(seen)
    earlier = user.turn_to(table)
    if seen.view is not None and not seen.waiting:
        user.show(state.render_finished(seen))
    else:
        user.show(state.render_table(seen))
    yield from _step_away(user, earlier)


def leave(user: UserState) -> Script[None]:
    yield from _step_away(user, user.turn_to(None))
    yield from show_menu(user)


def abandon(user: UserState, rest: str) -> Script[None]:
    table = _table_in(rest or user.current_table or "", "abandon")
    is_watched = table in user.table_states
    yield from ask(Abandon(table))
    if not is_watched:
        user.show(f"Table {table} is abandoned.")


def look(user: UserState) -> Script[None]:
    if state := user.table_state:
        seen = yield from _view(state)
        user.show(state.render_table(seen, asked_for=True))
    else:
        user.go_to(None)
        yield from show_menu(user)


def score(user: UserState) -> Script[None]:
    state = user.table_state or user.require_finished_table()
    seen = yield from _view(state)
    if seen.view is None:
        raise CommandError("The game has not begun.")
    user.show(state.renderer.score(seen.view))
    user.show(state.running_score())


def last(user: UserState) -> Script[None]:
    state = user.table_state or user.require_finished_table()
    seen = yield from _view(state)
    own = "" if seen.view is None else state.renderer.last(seen.view)
    user.show(own or "\n".join(state.news).strip("\n") or "Nothing has happened since you came.")


def return_to(user: UserState, table: str) -> Script[None]:
    """Goes to a table at which the player already sits, and shows it."""
    earlier = user.turn_to(table)
    state = user.table_states[table]
    user.show(state.render_table((yield from _view(state))))
    yield from _step_away(user, earlier)
    yield from _tell_others(state, away=False)


def arrive(user: UserState, found: TableState, earlier: TableState | None) -> Script[None]:
    """Does what is left to do when a seek has found a table."""
    yield from _view(found)
    yield from _step_away(user, earlier)
    if found is not user.table_state:
        yield from _tell_others(found, away=True)
        if found.clock:
            user.show(f"Hurry: at table {found.table}, a move may take {found.clock:g} s at most.")


def refresh(state: TableState) -> Script[None]:
    """Finds out who must act."""
    yield from _view(state)


def identify(user: UserState) -> Script[str]:
    """The player's name. Each login issues another token, so this asks only once."""
    if user.name is None:
        login = yield from ask(Login())
        user.name, user.token = login.name, login.token
    return user.name


def _view(state: TableState) -> Script[TableView]:
    # If the request is refused, this keeps it from being made again and again.
    state.waiting = state.waiting or ()
    seen = yield from ask(View(state.table, state.viewpoint))
    state.apply_view(seen)
    return seen


def enter_table(user: UserState, table: str) -> Script[TableState | None]:
    """Puts a newly joined table on the screen. Returns it if it is still waiting for players."""
    if not user.knows_how_to_resume:
        user.show(user.resume_instructions())
    earlier = user.turn_to(table)
    seen = yield from ask(View(table))
    state = user.table_state
    if state:
        state.apply_view(seen)
    yield from _step_away(user, earlier)
    return state if state and None in state.players else None


def suggest_a_name(user: UserState) -> None:
    if user.name and user.name.startswith(GUEST_PREFIX):
        user.show(f"The others see you as {user.name}. To change that: name NAME")


def _step_away(user: UserState, state: TableState | None) -> Script[None]:
    """A player tells the other people at the table, and a watcher stops watching."""
    if state and state.mine:
        yield from _tell_others(state, away=True)
    elif state:
        user.table_states.pop(state.table, None)
        with suppress(Refusal):
            yield from ask(Leave(state.table))


def _tell_others(state: TableState, away: bool) -> Script[None]:
    if request := state.step_away(away):
        with suppress(Refusal):
            yield from ask(request)


def _table_in(rest: str, command: str) -> str:
    if len(rest.split()) != 1:
        raise CommandError(f"Say which table to {command}. Type tables for a list.")
    return rest.lower()
