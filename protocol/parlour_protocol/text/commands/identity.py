"""The commands `name`, `login`, `resume`, `save` and `quit`."""

from contextlib import suppress

from parlour_protocol.errors import Refusal
from parlour_protocol.names import GUEST_PREFIX, read_name
from parlour_protocol.replies import LoggedIn
from parlour_protocol.requests import Configure, Login, Quit, Tables
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.commands.listings import all_tables
from parlour_protocol.text.commands.menu import show_menu
from parlour_protocol.text.commands.tables import identify, return_to
from parlour_protocol.text.user_state import GOODBYE, LOGGED_IN, UserState


def name(user: UserState, rest: str) -> Script[None]:
    if not rest:
        current = yield from identify(user)
        user.show(f"You are {current}. To change that: name NAME")
        return
    if len(rest.split()) > 1:
        raise CommandError("A name is one word. To give it a password too: login NAME PASSWORD")
    try:
        wanted = read_name(rest)
    except ValueError as error:
        raise CommandError(f"That will not do: {error}") from None
    named = yield from _log_in(Login(wanted))
    user.name, user.token = named.name, user.token or named.token
    user.show(f"You are now {named.name}.")
    if not user.has_password:
        user.show(
            "To keep the name, your games and your ratings, choose a password, and type:\n"
            f"  login {named.name} PASSWORD\nThe same line will bring you back on any other day."
        )


def login(user: UserState, rest: str) -> Script[None]:
    """No error repeats any of the line, since the password may be anywhere in it."""
    try:
        typed_name, password = rest.split(maxsplit=1)
        wanted = read_name(typed_name)
    except ValueError:
        raise CommandError(
            "Type login, a name (up to 20 letters, digits, _ or -) and then a password."
        ) from None
    player = yield from _log_in(Login(wanted, password))
    yield from _after_login(user, player)


def resume(user: UserState, rest: str) -> Script[None]:
    if not rest:
        raise CommandError("Type resume and then the code that you were given when you sat down.")
    player = yield from _log_in(Login(token=rest))
    yield from _after_login(user, player)


def _log_in(request: Login) -> Script[LoggedIn]:
    try:
        return (yield from ask(request))
    except Refusal as refusal:
        if refusal.code == "bad_credentials" and request.token:
            raise CommandError("That code is not known here. Check it, or use login.") from None
        # Coming back is no advice for a name that is reserved, or only looks like another.
        is_held = refusal.message.startswith(f"The name {request.name} is held")
        if refusal.code != "name_taken" or not is_held:
            raise
    raise CommandError(
        f"The name {request.name} is taken. If it is yours, come back with "
        f"login {request.name} PASSWORD, or with resume and the code that you were given."
    )


def _after_login(user: UserState, player: LoggedIn) -> Script[None]:
    """Takes a player who has logged in to their game, or to a list of their games.

    The reply to a login does not say whether the player changed, and a login that only sets a
    password is followed by no `seated` pushes. So the known tables are marked unconfirmed, and only
    those that turn out to be this player's are kept.
    """
    user.name, user.token, user.knows_how_to_resume = player.name, player.token, True
    user.has_password = player.has_password
    user.show(f"{LOGGED_IN} {player.name}.")
    if not (player.has_password or player.name.startswith(GUEST_PREFIX)):
        user.show(f"To need no code next time, choose a password: login {player.name} PASSWORD")
    user.rematch_table = None
    user.unconfirmed_tables = {table for table, state in user.table_states.items() if state.mine}
    user.settings = (yield from ask(Configure())).settings
    if user.unconfirmed_tables:
        own = yield from all_tables(Tables(mine=True))
        for table in user.unconfirmed_tables - {info.table for info in own}:
            user.table_states.pop(table, None)
        kept, user.unconfirmed_tables = user.current_table in user.unconfirmed_tables, set()
        if kept and user.table_state:
            return
    seated = [table for table, state in user.table_states.items() if state.mine]
    user.reminded_tables = {table for table in seated if user.table_states[table].prompts}
    user.show("\n")
    if len(seated) == 1 or user.current_table in seated:
        yield from return_to(
            user, user.current_table if user.current_table in seated else seated[0]
        )
    elif not user.table_state:
        user.go_to(None)
        yield from show_menu(user)
        if not seated:
            user.show("You have no game under way. For those that are over: history")


def save(user: UserState) -> Script[None]:
    yield from identify(user)
    user.show("Every game is saved, after every move.")
    user.show(user.resume_instructions())
    if user.has_password:
        user.show(f"Or, with no password: resume {user.token}")


def quit_(user: UserState) -> Script[None]:
    with suppress(Refusal):
        yield from identify(user)
        user.show(user.resume_instructions(is_leaving=True))
    user.show(GOODBYE)
    user.closed = True
    yield from ask(Quit())
