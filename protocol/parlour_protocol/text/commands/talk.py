"""The commands `say`, `tell`, `ignore` and `unignore`."""

from parlour_protocol.names import name_key
from parlour_protocol.requests import Ignore, Say, Tell
from parlour_protocol.text.arguments import refuse_extra
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.commands.tables import identify
from parlour_protocol.text.user_state import UserState
from parlour_protocol.wording import listed, quoted


def say(user: UserState, text: str) -> Script[None]:
    state = user.table_state
    if not text:
        raise CommandError("Say what? For example: say well played")
    if user.current_table is None:
        raise CommandError("You are not at a table. To talk to one person: tell NAME TEXT")
    if state and state.mine:
        yield from ask(Say(state.table, text))
        return
    yield from identify(user)
    yield from ask(Tell(text, table=user.current_table))
    user.social.show_talk(f"You say{' to the other watchers' if state else ''}: {text}")


def tell(user: UserState, rest: str) -> Script[None]:
    name, _, text = rest.partition(" ")
    name, text = name.rstrip(":,"), text.strip()
    if not (name and text):
        raise CommandError("Type tell, a name and your message: tell Ann good game")
    yield from identify(user)
    yield from ask(Tell(text, name), unknown_player="Type who for a list.")
    user.social.show_talk(f"You tell {name}: {text}")


def ignore(user: UserState, rest: str) -> Script[None]:
    if not rest:
        ignored = (yield from ask(Ignore())).ignored
        undo = " To undo that: unignore NAME" * bool(ignored)
        user.show(f"You ignore {listed(ignored) or 'nobody'}.{undo}")
        return
    name = _one_name(rest)
    yield from identify(user)
    yield from ask(Ignore(name))
    user.social.invitations.pop(name_key(name), None)
    user.show(f"You will get no talk or invitations from {name}. To undo that: unignore {name}")


def unignore(user: UserState, rest: str) -> Script[None]:
    if not rest:
        raise CommandError("Say whom: unignore NAME. Type ignore for a list.")
    name = _one_name(rest)
    if name_key(name) not in map(name_key, (yield from ask(Ignore())).ignored):
        raise CommandError(f"You are not ignoring {quoted(name)}. Type ignore for a list.")
    yield from ask(Ignore(name, undo=True))
    user.show(f"You will hear from {name} again.")


def _one_name(rest: str) -> str:
    name, *extra = rest.split()
    refuse_extra(extra, "Name one player.")
    return name
