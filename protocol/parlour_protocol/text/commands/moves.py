"""What a person does from a seat."""

from typing import Any

from parlour_protocol.errors import Refusal
from parlour_protocol.names import name_key
from parlour_protocol.pushes import Prompt
from parlour_protocol.requests import Act, Hint, Leave, Resign, Say
from parlour_protocol.text.commands.manual import menu
from parlour_protocol.text.mistake import Mistake
from parlour_protocol.text.session import Script, Session, ask
from parlour_protocol.text.table_state import TableState
from parlour_protocol.wording import listed


def is_move(session: Session, line: str) -> bool:
    """Whether the line is meant as a move in the game on the screen, which may be over."""
    sitting = session.sitting or (session.finished if session.at else None)
    try:
        return sitting is not None and sitting.renderer.read_move(line, sitting.prompt) is not None
    except ValueError:
        return True


def move(session: Session, line: str) -> Script[None]:
    sitting, prompt = _turn(session)
    try:
        action = sitting.renderer.read_move(line, prompt)
    except ValueError as error:
        raise Mistake(str(error)) from None
    yield from act(sitting, prompt, action or line)


def act(sitting: TableState, prompt: Prompt[Any], action: str) -> Script[None]:
    try:
        yield from ask(Act(prompt.table, prompt.turn, action))
    except Refusal as refusal:
        late = refusal.code == "stale_turn"
        raise Mistake("That move came too late." if late else refusal.message) from None
    sitting.prompts.pop(prompt.seat, None)
    sitting.waiting = None


def hint(session: Session, _: str) -> Script[None]:
    yield from _advice(session, *_turn(session))


def auto(session: Session, _: str) -> Script[None]:
    sitting, prompt = _turn(session)
    try:
        action = yield from _advice(session, sitting, prompt)
    except Refusal as refusal:
        if refusal.code != "unavailable":
            raise
        # A newly installed expert may still be compiling, and a piped game cannot ask again.
        action = yield from _advice(session, sitting, prompt)
    yield from act(sitting, prompt, action)


def _advice(session: Session, sitting: TableState, prompt: Prompt[Any]) -> Script[str]:
    advice = yield from ask(Hint(prompt.table, prompt.turn))
    sitting.exposed = prompt
    session.show(f"Hint: {session.scene.paint(advice.action, 'bold')}. {advice.why}")
    return advice.action


def _turn(session: Session) -> tuple[TableState, Prompt[Any]]:
    sitting = session.seated()
    if not sitting.running:
        raise Mistake("The game has not begun. Type fill to give the open seats to the house.")
    if sitting.prompt is None:
        raise Mistake("It is not your turn.")
    return sitting, sitting.prompt


def say(session: Session, text: str) -> Script[None]:
    if not text:
        raise Mistake("Say what? For example: say well played")
    yield from ask(Say(session.seated().table, text))


def resign(session: Session, name: str) -> Script[None]:
    sitting = session.seated()
    if sitting.running:
        yield from ask(Resign(sitting.table, _resigner(sitting, name)))
        return
    yield from ask(Leave(sitting.table))
    session.sittings.pop(sitting.table, None)
    session.go_to(None)
    session.show(f"You give up your seat.\n\n{menu(session)}")


def _resigner(sitting: TableState, name: str) -> int:
    if len(sitting.mine) == 1:
        return sitting.mine[0]
    names = sitting.scene.players
    for seat in sitting.mine:
        if name_key(names[seat]) == name_key(name):
            return seat
    choices = listed((f"resign {names[seat]}" for seat in sitting.mine), "or")
    raise Mistake(f"Say who resigns: {choices}.")
