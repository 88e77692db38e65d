"""The table of commands, and the choice of which command a typed line runs."""

from collections.abc import Callable
from typing import TypeAlias

from attrs import fields_dict, frozen

from parlour_protocol.names import HOUSE
from parlour_protocol.settings import Settings
from parlour_protocol.text.arguments import closest_match, named_game, numbered_game, refuse_extra
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script
from parlour_protocol.text.commands import (
    help_pages,
    identity,
    leaderboards,
    listings,
    moves,
    opponents,
    reviews,
    settings,
    tables,
    talk,
)
from parlour_protocol.text.sentences import named_moves
from parlour_protocol.text.user_state import UserState

Command: TypeAlias = Callable[[UserState, str], Script[None] | None]
"""It is given the rest of the line. A command that makes no request is a plain function."""


@frozen
class _Alone:
    """A command that takes no argument. It is refused if it is given one."""

    run: Callable[[UserState], Script[None] | None]

    def __call__(self, user: UserState, rest: str) -> Script[None] | None:
        refuse_extra(rest.split(), "Type the command alone.")
        return self.run(user)


COMMANDS: dict[str, Command] = {
    "help": help_pages.help_,
    "games": _Alone(help_pages.games),
    "rules": help_pages.rules,
    "look": _Alone(tables.look),
    "score": _Alone(tables.score),
    "last": _Alone(tables.last),
    "play": tables.play,
    "host": tables.host,
    "join": tables.join,
    "fill": opponents.fill,
    "invite": opponents.invite,
    "accept": opponents.accept,
    "seek": opponents.seek,
    "seeks": _Alone(opponents.seeks),
    "unseek": opponents.unseek,
    "standin": opponents.standin,
    "watch": tables.watch,
    "leave": _Alone(tables.leave),
    "again": _Alone(tables.again),
    "hint": moves.hint,
    "auto": _Alone(moves.auto),
    "say": talk.say,
    "tell": talk.tell,
    "ignore": talk.ignore,
    "unignore": talk.unignore,
    "resign": moves.resign,
    "abandon": tables.abandon,
    "tables": listings.tables,
    "who": listings.who,
    "stats": listings.stats,
    "history": reviews.history,
    "review": reviews.review,
    "retry": reviews.retry,
    "top": leaderboards.top,
    "name": identity.name,
    "login": identity.login,
    "resume": identity.resume,
    "save": _Alone(identity.save),
    "quit": _Alone(identity.quit_),
    "set": settings.set_,
}
RESERVED_WORDS = {
    "help", "games", "rules", "look", "score", "last", "play", "host", "join", "fill", "invite",
    "watch", "leave", "again", "hint", "auto", "say", "resign", "abandon", "tables", "who", "stats",
    "name", "login", "resume", "save", "quit", "set", "menu", "exit", "settings", "why", "replay",
    "rematch", "scores", *fields_dict(Settings), *HOUSE,
    "me", "open", "private", "mine", "finished", "reset",
}  # fmt: skip
"""Words that mean something else where a game's name can stand, so that no game can have them.

A new command is not added, since a game may have its name already. `play NAME` starts such a game.
"""


@frozen
class _ParsedLine:
    command: Command
    rest: str


def run_line(user: UserState, line: str) -> Script[None]:
    parsed = _parse_line(user, line)
    yield from parsed.command(user, parsed.rest) or ()


def needs_a_turn(user: UserState, line: str) -> bool:
    return _parse_line(user, line).command in (moves.move, COMMANDS["hint"], COMMANDS["auto"])


def _parse_line(user: UserState, line: str) -> _ParsedLine:
    words = line.split()
    first = words[0].lower() if words else ""
    word = help_pages.SYNONYMS.get(first, first)
    registry = user.registry
    state = user.table_state
    legal = state.prompt.legal if state and state.prompt else ()
    named = named_moves(legal, state.renderer.scene) if state else {}
    moves_as_typed = [each.lower() for each in (*legal, *named)]
    may_be_a_move = (
        (word not in COMMANDS and word not in registry)
        # A move can start with a game's name or a newer command, as `bluff 3` does in bluff.
        or (word not in RESERVED_WORDS and any(m.startswith(f"{word} ") for m in moves_as_typed))
        or (word == "play" and not named_game(registry, words[1:])[0])
        # A game may have a move such as `hint 2 red`, which starts like a command.
        or " ".join(words).lower() in moves_as_typed
    )
    if may_be_a_move and moves.is_move(user, line):
        return _ParsedLine(moves.move, line)
    if word in COMMANDS:
        return _ParsedLine(COMMANDS[word], line[len(first) :].strip())
    if named_game(registry, words)[0] or (numbered_game(registry, word) and not user.current_table):
        return _ParsedLine(tables.play, line)
    if user.social.question and line.lower() in ("y", "yes"):
        return _ParsedLine(opponents.yes, "")
    return _ParsedLine(_unknown, word)


def _unknown(user: UserState, word: str) -> None:
    """The word is not repeated, since it may be a password typed in the wrong place."""
    guess = closest_match(word, [*COMMANDS, *user.registry])
    advice = f"Did you mean {guess}?" if guess else "Type help to see what you can do."
    state = user.table_state
    expected = "a move or a command" if state else "a command"
    examples = f"\n{state.renderer.how_to_move}\n" if state and state.prompt and not guess else " "
    raise CommandError(f"That is not {expected}.{examples}{advice}")
