"""The commands, and what a typed line is taken to mean."""

from collections.abc import Callable
from typing import TypeAlias

from attrs import frozen

from parlour_protocol.text.arguments import named_game, nearest, numbered_game
from parlour_protocol.text.commands import identity, listings, manual, moves, preferences, tables
from parlour_protocol.text.mistake import Mistake
from parlour_protocol.text.session import Script, Session

Command: TypeAlias = Callable[[Session, str], Script[None] | None]
"""Takes the rest of the line. One that needs no request is a plain function."""

COMMANDS: dict[str, Command] = {
    "help": manual.help_,
    "games": manual.games,
    "rules": manual.rules,
    "look": tables.look,
    "play": tables.play,
    "host": tables.host,
    "join": tables.join,
    "fill": tables.fill,
    "watch": tables.watch,
    "leave": tables.leave,
    "again": tables.again,
    "hint": moves.hint,
    "auto": moves.auto,
    "say": moves.say,
    "resign": moves.resign,
    "tables": listings.tables,
    "who": listings.who,
    "stats": listings.stats,
    "name": identity.name,
    "login": identity.login,
    "resume": identity.resume,
    "save": identity.save,
    "quit": identity.quit_,
    "set": preferences.set_,
}
_SYNONYMS = {"": "look", "?": "help", "menu": "leave", "exit": "quit", "settings": "set"}


@frozen
class _Meaning:
    command: Command
    rest: str


def carry_out(session: Session, line: str) -> Script[None]:
    meaning = _meaning(session, line)
    yield from meaning.command(session, meaning.rest) or ()


def needs_a_turn(session: Session, line: str) -> bool:
    return _meaning(session, line).command in (moves.move, moves.hint, moves.auto)


def _meaning(session: Session, line: str) -> _Meaning:
    words = line.split()
    first = words[0].lower() if words else ""
    word = _SYNONYMS.get(first, first)
    registry = session.registry
    may_be_a_move = word not in COMMANDS or (
        word == "play" and not named_game(registry, words[1:])[0]
    )
    if may_be_a_move and moves.is_move(session, line):
        return _Meaning(moves.move, line)
    if word in COMMANDS:
        return _Meaning(COMMANDS[word], line[len(first) :].strip())
    if named_game(registry, words)[0] or (numbered_game(registry, word) and not session.at):
        return _Meaning(tables.play, line)
    return _Meaning(_unknown, word)


def _unknown(session: Session, word: str) -> None:
    """The word is not repeated, since it may be a password typed in the wrong place."""
    guess = nearest(word, [*COMMANDS, *session.registry])
    advice = f"Did you mean {guess}?" if guess else "Type help to see what you can do."
    expected = "a move or a command" if session.sitting else "a command"
    raise Mistake(f"That is not {expected}. {advice}")
