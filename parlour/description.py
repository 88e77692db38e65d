"""A prompt as plain text, and a move from plain text, for a person or a language model."""

import json
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import Any

from attrs import asdict, has

from parlour.authoring.spelling import summary
from parlour.game_lookup import game_of
from parlour.simulation import imagine
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Prompt
from parlour_protocol.settings import Settings
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Renderer
from parlour_protocol.text.table_state import told_apart
from parlour_protocol.wording import counted, printable_lines, quoted

# Cribbage's 15 discards and gambler's bets are listed, and hearts' 286 passes are not.
_MOST_LISTED = 24
_MOST_PATTERNS, _LONGEST_PATTERN = 12, 400


def describe(
    prompt: Prompt[Any], *, rules: bool = False, players: Sequence[str | None] | None = None
) -> str:
    """Everything that is needed to move, and nothing that the seat may not know.

    `rules` puts the game's rules first. `players` names the seats, which are otherwise numbered.
    """
    if isinstance(prompt, Prompt) and not has(type(prompt.view)):
        # The game's code is not here, so its view has stayed as the server sent it.
        heading = f"You are seat {prompt.seat} in {prompt.game}."
        parts = [heading, f"What you know, as JSON: {json.dumps(prompt.view)}", "Your move."]
    else:
        spec, renderer = game_of(prompt).spec, _renderer(prompt, players)
        parts = [
            spec.rules.strip() * rules,
            "\n".join([f"{spec.title}. You are seat {prompt.seat}.", *_options(prompt)]),
            renderer.in_full(prompt.view, prompt.seat),
            renderer.question(prompt).rstrip(".?") + ".",
        ]
    if prompt.time is not None:
        parts[-1] += f" You have {counted(int(prompt.time), 'second')}."
    parts[-1] += f"\n{_moves(prompt.legal)}"
    return printable_lines("\n\n".join(filter(None, parts)))


def read_move(prompt: Prompt[Any], text: str) -> str:
    """The legal action that `text` means, such as `play QS` for `qs`.

    Raises ValueError, with the reason that a player would be given, if it means none.
    """
    if text in prompt.legal:
        return text
    action = _renderer(prompt).read_move(text, prompt) if text.strip() else None
    if action is None:
        raise ValueError(f"{quoted(text)} is not a move. Write one like this: {prompt.legal[0]}")
    if action in prompt.legal:
        return action
    try:
        return imagine(prompt, 0).read_action(prompt.seat, action)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


def _renderer(prompt: Prompt[Any], players: Sequence[str | None] | None = None) -> Renderer[Any]:
    game = game_of(prompt)
    seats = len(getattr(prompt.view, "players", ())) or game.spec.seats[1]
    names = told_apart(players) if players else [f"seat {seat}" for seat in range(seats)]
    return game.text(Scene(names, (prompt.seat,), Settings(board="plain")))


def _options(prompt: Prompt[Any]) -> Iterator[str]:
    """Those that are not the defaults, which the rules describe."""
    usual = game_of(prompt).spec.info().options
    for name, value in asdict(prompt.view.options).items():
        if value != usual[name].default:
            yield f"Option {name}={json.dumps(value)}: {usual[name].help}"


def _moves(legal: Sequence[str]) -> str:
    if len(legal) <= _MOST_LISTED:
        return "\n  ".join(["Legal moves:", *legal])
    by_verb: dict[str, list[list[str]]] = {}
    for verb, *words in map(str.split, legal):
        by_verb.setdefault(verb if words else "", []).append(words or [verb])
    lines = [line for verb, moves in by_verb.items() for line in _patterns(verb, moves)]
    if len(lines) > _MOST_PATTERNS or max(map(len, lines)) > _LONGEST_PATTERN:
        lines = [summary(legal)]
    return "\n  ".join([f"There are {len(legal):,} legal moves, such as '{legal[0]}':", *lines])


def _patterns(verb: str, moves: Sequence[Sequence[str]]) -> Iterator[str]:
    """Lines that give exactly these moves, each of which is the words after the verb."""
    size, words = len(moves[0]), list(dict.fromkeys(word for move in moves for word in move))
    could_be_every_choice = size > 1 and len(moves) == comb(len(words), size) > 1
    if could_be_every_choice and {*map(tuple, moves)} == {*combinations(words, size)}:
        yield f"{verb} <any {size} of: {' '.join(words)}>"
        return
    endings: dict[str, list[str]] = {}
    for *start, last in moves:
        endings.setdefault(" ".join(start), []).append(last)
    starts: dict[tuple[str, ...], list[str]] = {}
    for words_before, lasts in endings.items():
        starts.setdefault(tuple(lasts), []).append(words_before)
    for shared, firsts in starts.items():
        yield " ".join(filter(None, [verb, _one_of(firsts), _one_of(shared)]))


def _one_of(choices: Sequence[str]) -> str:
    return choices[0] if len(choices) == 1 else f"<one of: {', '.join(choices)}>"
