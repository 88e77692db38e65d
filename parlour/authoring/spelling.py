"""Matches what people type to legal moves, and sums up a list of moves."""

import re
from collections.abc import Iterable, Sequence

from parlour_protocol.cards import PACK, normalised
from parlour_protocol.wording import listed

CARDS = frozenset(PACK)
# A longer list of the moves with one verb is given by its two ends.
_LONGEST_LIST = 60
_MOST_VERBS = 8
# A list of moves that is longer than this would push the table off the screen.
_MOST_LINES, _MOST_LETTERS = 8, 600
# After other verbs the order of cards may matter, as in `move QS KH`.
_VERBS_FOR_A_SET_OF_CARDS = ("pass", "discard", "meld", "keep", "hold", "exchange")


def tidied(action: str) -> str:
    """With single spaces, in lower case, and with cards as the protocol spells them."""
    words = action.replace(",", " ").split()
    return " ".join(card if (card := normalised(w)) in CARDS else w.casefold() for w in words)


def same_move(typed: str, legal: Sequence[str]) -> str | None:
    """The one legal move that differs from this only in capitals, spaces or the order of cards."""
    if typed in legal:
        return typed
    for key in (tidied, _with_cards_sorted):
        wanted = key(typed)
        if fitting := [action for action in legal if key(action) == wanted]:
            return fitting[0] if len(fitting) == 1 else None
    return None


def _with_cards_sorted(action: str) -> str:
    verb, *words = tidied(action).split() or [""]
    is_a_set = verb in _VERBS_FOR_A_SET_OF_CARDS and CARDS.issuperset(words)
    return " ".join([verb, *(sorted(words) if is_a_set else words)])


def completions(typed: str, legal: Sequence[str]) -> list[str]:
    """The moves that this is short for. It may lack the verb, ends of words, and last words."""
    if exact := same_move(typed, legal):
        return [exact]
    with_verbs = (same_move(f"{verb} {typed}", moves) for verb, moves in _by_verb(legal).items())
    if but_for_the_verb := list(filter(None, with_verbs)):
        return but_for_the_verb
    words = tidied(typed).split()
    moves = {action: tidied(action).split() for action in legal}
    begun = [a for a, parts in moves.items() if _begins(words, parts) or _begins(words, parts[1:])]
    with_whole_verb = [action for action in begun if moves[action][0] == words[0]]
    return with_whole_verb or begun


def _begins(words: Sequence[str], parts: Sequence[str]) -> bool:
    return 0 < len(words) <= len(parts) and all(map(_is_short_for, words, parts))


def _is_short_for(word: str, part: str) -> bool:
    if part in CARDS:
        return part.startswith(normalised(word))
    # A number is never cut short: 1 does not mean 10.
    cuts_a_number = word[-1].isdigit() and part[len(word) : len(word) + 1].isdigit()
    return part.startswith(word) and not cuts_a_number


def summary(legal: Iterable[str]) -> str:
    """`check or bet`, `bid 0 to 7`, `play 2C, 5D or QS`, `bid 2 5 ... bid 9 6, or liar`."""
    groups = [_group(verb, moves) for verb, moves in _by_verb(legal).items()]
    if len(groups) > _MOST_VERBS:
        return f"{groups[0]} ... {groups[-1]}"
    return ", or ".join(groups) if len(groups) < 3 else "; ".join(groups)


def in_full(legal: Sequence[str]) -> list[str]:
    """The moves that a summary would hide, with a line for those that differ in the last word.

    There are no lines if they would be too many, or if the moves are numbers, which can be guessed.
    """
    words = [word for action in legal for word in action.split()[1:]]
    if " ... " not in summary(legal) or _are_numbers(words):
        return []
    endings: dict[str, list[str]] = {}
    for action in legal:
        start, space, last = action.rpartition(" ")
        endings.setdefault(start + space, []).append(last)
    lines = [start + listed(lasts, "or") for start, lasts in endings.items()]
    return lines if len(lines) <= _MOST_LINES and sum(map(len, lines)) <= _MOST_LETTERS else []


def _are_numbers(words: Sequence[str]) -> bool:
    return bool(words) and all(re.fullmatch("-?[0-9]{1,15}", word) for word in words)


def _by_verb(legal: Iterable[str]) -> dict[str, list[str]]:
    """The moves of one word are together, under the empty verb."""
    found: dict[str, list[str]] = {}
    for action in dict.fromkeys(legal):
        found.setdefault(action.partition(" ")[0] if " " in action else "", []).append(action)
    return found


def _group(verb: str, moves: Sequence[str]) -> str:
    start = f"{verb} " if verb else ""
    rests = [move.removeprefix(start) for move in moves]
    if len(rests) > 3 and _are_numbers(rests):
        numbers = sorted(map(int, rests))
        if numbers[-1] - numbers[0] == len(numbers) - 1:
            return f"{start}{numbers[0]} to {numbers[-1]}"
    # `bid 3 5, 3 6 or 4 1` is hard to read, so moves of several words keep their verb.
    keeps_verb = any(" " in each for each in rests)
    whole = listed(moves, "or") if keeps_verb else start + listed(rests, "or")
    return whole if len(moves) < 3 or len(whole) <= _LONGEST_LIST else f"{moves[0]} ... {moves[-1]}"
