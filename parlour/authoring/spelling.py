"""Matches what people type to legal moves, and sums up a list of moves."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from parlour_protocol.cards import PACK, normalised
from parlour_protocol.wording import listed

CARDS = frozenset(PACK)
# A longer list of the moves with one verb is given by its two ends.
_LONGEST_LIST = 44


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
    runs = groupby(tidied(action).split(), CARDS.__contains__)
    return " ".join(word for are_cards, run in runs for word in (sorted(run) if are_cards else run))


def completions(typed: str, legal: Sequence[str]) -> list[str]:
    """The moves that this is short for. It may lack the verb, ends of words, and last words."""
    verbs = dict.fromkeys(action.split()[0] for action in legal)
    if exact := same_move(typed, legal):
        return [exact]
    if but_for_the_verb := [m for verb in verbs if (m := same_move(f"{verb} {typed}", legal))]:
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
    by_verb: dict[str, list[str]] = {}
    for action in legal:
        verb, _, rest = action.partition(" ")
        by_verb.setdefault(verb if rest else "", []).append(rest or verb)
    groups = [_group(verb, rests) for verb, rests in by_verb.items()]
    return ", or ".join(groups) if len(groups) < 3 else "; ".join(groups)


def _group(verb: str, rests: Sequence[str]) -> str:
    start = f"{verb} " if verb else ""
    if len(rests) > 3 and all(re.fullmatch("-?[0-9]{1,15}", rest) for rest in rests):
        numbers = sorted(map(int, rests))
        if numbers[-1] - numbers[0] == len(numbers) - 1:
            return f"{start}{numbers[0]} to {numbers[-1]}"
    if len(rests) < 3 or len(" ".join(rests)) <= _LONGEST_LIST:
        return start + listed(rests, "or")
    return f"{start}{rests[0]} ... {start}{rests[-1]}"
