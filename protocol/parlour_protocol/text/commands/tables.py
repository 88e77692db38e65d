"""Getting to a table, and away from it."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from parlour_protocol.errors import Refusal
from parlour_protocol.names import GUEST_PREFIX, HOUSE
from parlour_protocol.registry import GameDefinition
from parlour_protocol.replies import TableView
from parlour_protocol.requests import (
    Again,
    Create,
    Invite,
    Join,
    Leave,
    Login,
    Sitter,
    Tables,
    View,
    Watch,
)
from parlour_protocol.settings import Settings
from parlour_protocol.text import seating
from parlour_protocol.text.arguments import Wishes, read_game, read_wishes
from parlour_protocol.text.commands.manual import menu
from parlour_protocol.text.mistake import Mistake
from parlour_protocol.text.session import Script, Session, ask
from parlour_protocol.text.table_state import TableState
from parlour_protocol.wording import counted, listed

_Plan = Callable[[GameDefinition, Sequence[Sitter], Settings], list[Sitter]]
_WHO_PLAYS = f"The house plays as {listed(HOUSE, 'or')}. To play with a friend, use host."


def play(session: Session, rest: str) -> Script[None]:
    return _create(session, rest, seating.seats_to_play)


def host(session: Session, rest: str) -> Script[None]:
    return _create(session, rest, seating.seats_to_host)


def _create(session: Session, rest: str, plan: _Plan) -> Script[None]:
    game, words = read_game(session.registry, rest.split())
    wishes = read_wishes(game.spec, words)
    options = {**session.settings.options.get(game.name, {}), **wishes.options}
    seats = plan(game, wishes.sitters, session.settings)
    name = yield from identify(session)
    seats = seating.labelled(seats, name)
    create = Create(game.name, options, seats, wishes.clock, wishes.private, wishes.seed)
    created = yield from ask(create, unknown_player=_WHO_PLAYS)
    if sitting := (yield from _sit_down(session, created.table)):
        session.show(f"\n{sitting.waiting_room()}")
        session.show("To give the open seats to the house: fill")
        _suggest_a_name(session)


def join(session: Session, rest: str) -> Script[None]:
    table = _table_in(rest, "join")
    if table in session.sittings and session.sittings[table].mine:
        yield from return_to(session, table)
        return
    yield from identify(session)
    yield from ask(Join(table), table_full=f"To see it: watch {table}")
    _suggest_a_name(session)
    if sitting := (yield from _sit_down(session, table)):
        session.show(f"\n{sitting.waiting_room()}")


def again(session: Session, _: str) -> Script[None]:
    if session.sitting and session.sitting.mine:
        if not session.sitting.running:
            raise Mistake("You have your seat, and this table is waiting for its other players.")
        raise Mistake("This game is not over. Finish it, resign or leave, and then type again.")
    if session.to_repeat is None:
        finished = yield from ask(Tables(mine=True, state="finished"))
        if not finished.tables:
            raise Mistake("You have not finished a game yet. Type a game's name to start one.")
        session.to_repeat = finished.tables[0].table
    yield from identify(session)
    created = yield from ask(Again(session.to_repeat))
    if created.table in session.sittings:
        yield from return_to(session, created.table)
    elif (yield from _sit_down(session, created.table)):
        session.show("The game begins when the others type again too.")


def fill(session: Session, rest: str) -> Script[None]:
    sitting = session.seated()
    if sitting.running:
        raise Mistake("No seat is open.")
    wishes, open_seats = read_wishes(sitting.spec, rest.split()), sitting.players.count(None)
    if wishes != Wishes(sitters=wishes.sitters):
        raise Mistake("A table keeps the options that it was opened with. Name only players.")
    if len(wishes.sitters) > open_seats:
        raise Mistake(f"This table has only {counted(open_seats, 'open seat')}.")
    for sitter in seating.fillers(sitting.spec, wishes.sitters, session.settings, open_seats):
        yield from ask(
            Invite(sitting.table, sitter.player, label=sitter.label), unknown_player=_WHO_PLAYS
        )


def watch(session: Session, rest: str) -> Script[None]:
    table = _table_in(rest, "watch")
    if table in session.sittings:
        yield from return_to(session, table)
        return
    seen = yield from ask(Watch(table))
    assert seen.game is not None
    sitting = session.add_table(table, seen.game, seen.players)
    sitting.learn(seen)
    earlier = session.sitting
    session.go_to(table)
    session.show(sitting.picture(seen))
    yield from _stop_watching(session, earlier)


def leave(session: Session, _: str) -> Script[None]:
    sitting = session.sitting
    if sitting and sitting.mine:
        session.show(f"Your seat is kept. To go back to it: join {sitting.table}\n")
        if sitting.prompts:
            session.reminded.add(sitting.table)
    session.go_to(None)
    yield from _stop_watching(session, sitting)
    session.show(menu(session))


def look(session: Session, _: str) -> Script[None]:
    if sitting := session.sitting:
        seen = yield from _view(sitting)
        session.show(sitting.picture(seen, asked_for=True))
    else:
        session.go_to(None)
        session.show(menu(session))


def return_to(session: Session, table: str) -> Script[None]:
    """Goes to a table at which the player already sits, and shows it."""
    earlier = session.sitting
    session.go_to(table)
    sitting = session.sittings[table]
    session.show(sitting.picture((yield from _view(sitting))))
    yield from _stop_watching(session, earlier)


def refresh(sitting: TableState) -> Script[None]:
    """Finds out who must act."""
    yield from _view(sitting)


def identify(session: Session) -> Script[str]:
    """The player's name. Each login issues another token, so this asks only once."""
    if session.name is None:
        login = yield from ask(Login())
        session.name, session.token = login.name, login.token
    return session.name


def _view(sitting: TableState) -> Script[TableView]:
    # If the request is refused, this keeps it from being made again and again.
    sitting.waiting = sitting.waiting or ()
    seen = yield from ask(View(sitting.table, sitting.viewpoint))
    sitting.learn(seen)
    return seen


def _sit_down(session: Session, table: str) -> Script[TableState | None]:
    """Puts a new table on the screen. Gives it back if it still waits for players."""
    if not session.knows_way_back:
        session.show(session.way_back())
    earlier = session.sitting
    session.go_to(table)
    seen = yield from ask(View(table))
    sitting = session.sitting
    if sitting:
        sitting.learn(seen)
    yield from _stop_watching(session, earlier)
    return sitting if sitting and None in sitting.players else None


def _suggest_a_name(session: Session) -> None:
    if session.name and session.name.startswith(GUEST_PREFIX):
        session.show(f"The others see you as {session.name}. To change that: name NAME")


def _stop_watching(session: Session, sitting: TableState | None) -> Script[None]:
    if sitting and not sitting.mine and sitting.table != session.at:
        session.sittings.pop(sitting.table, None)
        with suppress(Refusal):
            yield from ask(Leave(sitting.table))


def _table_in(rest: str, command: str) -> str:
    if len(rest.split()) != 1:
        raise Mistake(f"Say which table to {command}. Type tables for a list.")
    return rest.lower()
