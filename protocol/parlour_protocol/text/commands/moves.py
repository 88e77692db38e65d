"""Moves, and the other commands that need a seat: `hint`, `auto` and `resign`."""

from typing import Any

from parlour_protocol.errors import Refusal
from parlour_protocol.names import name_key
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice
from parlour_protocol.requests import Act, Hint, Leave, Resign
from parlour_protocol.text import hint_wording
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.commands.menu import show_menu
from parlour_protocol.text.layout import columns
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.sentences import with_names
from parlour_protocol.text.table_state import TableState
from parlour_protocol.text.user_state import UserState
from parlour_protocol.wording import listed

# All the discards of cribbage, in less than a screen.
_MOST_MOVES_RANKED = 15


def is_move(user: UserState, line: str) -> bool:
    """Whether the line is meant as a move in the game on the screen, which may be over."""
    state = user.table_state or (user.last_finished if user.current_table else None)
    try:
        return state is not None and state.renderer.read_move(line, state.prompt) is not None
    except ValueError:
        return True


def move(user: UserState, line: str) -> Script[None]:
    state, prompt = _require_turn(user)
    yield from act(state, prompt, _read_move(state, prompt, line))
    state.news.clear()


def _read_move(state: TableState, prompt: Prompt[Any], line: str) -> str:
    try:
        return state.renderer.read_move(line, prompt) or line
    except ValueError as error:
        raise CommandError(str(error)) from None


def act(state: TableState, prompt: Prompt[Any], action: str) -> Script[None]:
    try:
        yield from ask(Act(prompt.table, prompt.turn, action))
    except Refusal as refusal:
        late = refusal.code == "stale_turn"
        reason = with_names(refusal.message, state.renderer.scene)
        raise CommandError("That move came too late." if late else reason) from None
    state.prompts.pop(prompt.seat, None)
    state.waiting = None


def hint(user: UserState, rest: str) -> Script[None]:
    state, prompt = _require_turn(user)
    if not rest:
        yield from _show_hint(user, state, prompt)
        return
    about = None if rest.lower() == "all" else _read_move(state, prompt, rest)
    try:
        advice = yield from ask(Hint(prompt.table, prompt.turn, about))
    except Refusal as refusal:
        raise CommandError(with_names(refusal.message, state.renderer.scene)) from None
    state.revealed_prompt = prompt
    if about:
        user.show(with_names(f"Hint: {hint_wording.about_a_move(advice)}", state.renderer.scene))
    else:
        user.show(_ranking(advice, prompt, state.renderer.scene))


def _ranking(advice: Advice, prompt: Prompt[Any], scene: Scene) -> str:
    if not advice.values:
        return hint_wording.NO_VALUES
    ranking = hint_wording.ranking(advice)[:_MOST_MOVES_RANKED]
    rows = [(with_names(action, scene), *rest) for action, *rest in ranking]
    left_out = len(prompt.legal) - len(rows)
    more = f"There {'is' if left_out == 1 else 'are'} {left_out:,} more. " * bool(left_out)
    return (
        f"{hint_wording.ranking_heading(advice)}:\n{columns(rows, '<>')}\n"
        f"{more}To ask about one, type hint and the move."
    )


def auto(user: UserState) -> Script[None]:
    state, prompt = _require_turn(user)
    try:
        action = yield from _show_hint(user, state, prompt)
    except Refusal as refusal:
        if refusal.code != "unavailable":
            raise
        # A newly installed expert may still be compiling, and a piped game cannot ask again.
        action = yield from _show_hint(user, state, prompt)
    yield from act(state, prompt, action)
    state.news.clear()


def _show_hint(user: UserState, state: TableState, prompt: Prompt[Any]) -> Script[str]:
    advice = yield from ask(Hint(prompt.table, prompt.turn))
    state.revealed_prompt = prompt
    action, why = (with_names(text, state.renderer.scene) for text in (advice.action, advice.why))
    user.show(f"Hint: {user.scene.paint(action, 'bold')}. {why}")
    return advice.action


def _require_turn(user: UserState) -> tuple[TableState, Prompt[Any]]:
    state = user.require_seat()
    if not state.running:
        raise CommandError("The game has not begun. Type fill to give the open seats to the house.")
    if state.prompt is None:
        raise CommandError("It is not your turn.")
    return state, state.prompt


def resign(user: UserState, name: str) -> Script[None]:
    if name and not user.current_table:  # A table that is on hold cannot be opened first.
        yield from ask(Resign(name.lower()))
        user.show("You give up that game.")
        return
    state = user.require_seat()
    if state.running:
        yield from ask(Resign(state.table, _resigning_seat(state, name)))
        return
    if name and len(state.mine) > 1:
        raise CommandError("Before the start, resign gives up all your seats. Type it alone.")
    if name:
        _resigning_seat(state, name)
    yield from ask(Leave(state.table))
    user.table_states.pop(state.table, None)
    user.go_to(None)
    user.show("You give up your seat.\n")
    yield from show_menu(user)


def _resigning_seat(state: TableState, name: str) -> int:
    """The user's seat that has this name. With only one seat, the name is optional."""
    if len(state.mine) == 1 and name.lower() in ("", "me"):
        return state.mine[0]
    names = state.scene.players
    for seat in state.mine:
        if name_key(names[seat]) == name_key(name):
            return seat
    if len(state.mine) == 1:
        raise CommandError("You can resign only for yourself. To do that, type resign alone.")
    choices = listed((f"resign {names[seat]}" for seat in state.mine), "or")
    raise CommandError(f"Say who resigns: {choices}.")
