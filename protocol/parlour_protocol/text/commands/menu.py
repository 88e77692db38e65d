"""Shows the menu, with those who are waiting for a game."""

from collections.abc import Sequence
from contextlib import suppress

from parlour_protocol.errors import Refusal
from parlour_protocol.replies import SeekInfo
from parlour_protocol.requests import Seeks
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.commands.help_pages import main_menu
from parlour_protocol.text.layout import columns
from parlour_protocol.text.social_wording import Queue, queues
from parlour_protocol.text.user_state import UserState

_QUEUES_ON_THE_MENU = 4


def show_menu(user: UserState) -> Script[None]:
    user.show(main_menu(user))
    with suppress(Refusal):
        if seeks := (yield from ask(Seeks())).seeks:
            user.show(f"\n{who_is_waiting(user, seeks, _QUEUES_ON_THE_MENU)}")


def who_is_waiting(user: UserState, seeks: Sequence[SeekInfo], most_rows: int) -> str:
    """Each row starts with the line to type."""
    found = queues(seeks, user.name)
    rows = [(_line_for(queue), queue.names) for queue in found[:most_rows]]
    more = "\n  ...and more." * (len(found) > most_rows)
    return f"Waiting for a game:\n{columns(rows)}{more}"


def _line_for(queue: Queue) -> str:
    game = queue.seek.game
    return f"unseek {game}" if queue.is_own else f"seek {game} {queue.terms}".rstrip()
