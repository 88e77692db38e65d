"""Names, passwords and codes: who the player is, and how they come back."""

from contextlib import suppress

from parlour_protocol.errors import Refusal
from parlour_protocol.names import is_reserved, read_name
from parlour_protocol.replies import LoggedIn
from parlour_protocol.requests import Configure, Login, Quit, Tables
from parlour_protocol.text.commands.listings import all_tables
from parlour_protocol.text.commands.manual import menu
from parlour_protocol.text.commands.tables import identify, return_to
from parlour_protocol.text.mistake import Mistake
from parlour_protocol.text.session import Script, Session, ask


def name(session: Session, rest: str) -> Script[None]:
    if not rest:
        current = yield from identify(session)
        session.show(f"You are {current}. To change that: name NAME")
        return
    if len(rest.split()) > 1:
        raise Mistake("A name is one word. To give it a password too: login NAME PASSWORD")
    try:
        wanted = read_name(rest)
    except ValueError as error:
        raise Mistake(f"That will not do: {error}") from None
    named = yield from _log_in(Login(wanted))
    session.name, session.token = named.name, session.token or named.token
    session.show(f"You are now {named.name}.")
    if not session.has_password:
        session.show(f"To keep the name for good, give it a password: login {named.name} PASSWORD")


def login(session: Session, rest: str) -> Script[None]:
    """No error repeats any of the line, since the password may be anywhere in it."""
    try:
        typed_name, password = rest.split(maxsplit=1)
        wanted = read_name(typed_name)
    except ValueError:
        raise Mistake(
            "Type login, a name (up to 20 letters, digits, _ or -) and then a password."
        ) from None
    player = yield from _log_in(Login(wanted, password))
    session.has_password = True
    yield from _come_in(session, player)


def resume(session: Session, rest: str) -> Script[None]:
    if not rest:
        raise Mistake("Type resume and then the code that you were given when you sat down.")
    player = yield from _log_in(Login(token=rest))
    session.has_password = False
    yield from _come_in(session, player)


def _log_in(request: Login) -> Script[LoggedIn]:
    try:
        return (yield from ask(request))
    except Refusal as refusal:
        if refusal.code == "bad_credentials" and request.token:
            raise Mistake("That code is not known here. Check it, or use login.") from None
        if refusal.code != "name_taken" or is_reserved(request.name or ""):
            raise
    raise Mistake(
        f"The name {request.name} is taken. If it is yours, come back with "
        f"login {request.name} PASSWORD, or with resume and the code that you were given."
    )


def _come_in(session: Session, player: LoggedIn) -> Script[None]:
    """Takes a returning player to their game, or to a list of their games.

    A login that only sets a password sends no seats, and looks like any other. So the tables that
    were known before are set aside, and those that prove to be this player's are taken up again.
    """
    session.name, session.token, session.knows_way_back = player.name, player.token, True
    session.show(f"You are logged in as {player.name}.")
    session.to_repeat = None
    session.doubted = {table for table, sitting in session.sittings.items() if sitting.mine}
    session.settings = (yield from ask(Configure())).settings
    if session.doubted:
        own = yield from all_tables(Tables(mine=True))
        for table in session.doubted - {info.table for info in own}:
            session.sittings.pop(table, None)
        kept, session.doubted = session.at in session.doubted, set()
        if kept and session.sitting:
            return
    seated = [table for table, sitting in session.sittings.items() if sitting.mine]
    session.reminded = {table for table in seated if session.sittings[table].prompts}
    session.show("\n")
    if len(seated) == 1 or session.at in seated:
        yield from return_to(session, session.at if session.at in seated else seated[0])
    elif not session.sitting:
        session.go_to(None)
        session.show(menu(session))
        if not seated:
            session.show("You have no game under way. For those that are over: tables finished")


def save(session: Session, _: str) -> Script[None]:
    yield from identify(session)
    session.show("Every game is saved, after every move.")
    session.show(session.way_back())


def quit_(session: Session, _: str) -> Script[None]:
    with suppress(Refusal):
        yield from identify(session)
        session.show(session.way_back())
    session.show("Goodbye.")
    session.closed = True
    yield from ask(Quit())
