"""Puts players' names into sentences, with verbs that agree."""

import re
from collections.abc import Sequence

from parlour_protocol.cards import PACK
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.wording import printable, printable_lines

# A move that starts with one of these reads as a sentence: `tyro bids 3 4`.
_VERBS = frozenset(
    """accept add ask attack bank bet bid block build burn buy call capture cast challenge check
    choose claim collect cut deal declare decline defend discard double doubt draw drop exchange
    fire flip fold give go guess hide hit hold jump keep knock lay lead mark meld move name offer
    open pass pay peek pick place play pull push put raise remove reroll reveal roll score sell
    shoot show skip slide sow split stand stay steal stick stop surrender swap take throw trade
    turn twist use vote wait""".split()  # noqa: SIM905
)
_AFTER_YOU = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_MENTION = re.compile(r"<seat ([0-9]+)>('s\b| [a-z]+\b)?")
_BEFORE_A_SUBJECT = re.compile(
    r"(^|[.!?:;,(\n]|\b(and|but|so|then|now|as|because|if|that|when|while))$", re.IGNORECASE
)
# A word of a move that stands for a seat's player, as in `accuse @2`.
_SEAT_IN_A_MOVE = re.compile(r"(?<!\S)@([0-9]{1,3})\b")
_CARD = re.compile(r"\b[2-9ATJQK][CDHS]\b")


def move_sentence(seat: int, action: str) -> str:
    """In the form that an author would write, for `personal` to finish."""
    action = _SEAT_IN_A_MOVE.sub(r"<seat \1>", action)
    verb, space, rest = action.partition(" ")
    if verb not in _VERBS:
        return f"<seat {seat}> plays {action}." if not rest else f"<seat {seat}>: {action}."
    ending = "es" if verb.endswith(("s", "sh", "o")) else "s"
    return f"<seat {seat}> {verb}{ending}{space}{rest}."


def with_names(text: str, scene: Scene) -> str:
    """Text that has moves in it, with the player's name for each word such as `@2`."""

    def name(word: re.Match[str]) -> str:
        return scene.whom(int(word[1])) if int(word[1]) < len(scene.players) else word[0]

    return _SEAT_IN_A_MOVE.sub(name, text) if "@" in text else text


def named_moves(legal: Sequence[str], scene: Scene) -> dict[str, str]:
    """Each move, under the words that its player reads. No name may make two moves look alike."""
    named = {with_names(action, scene): action for action in legal}
    return named if len(named) == len(set(legal)) else {action: action for action in legal}


def personal(text: str, scene: Scene) -> str:
    """An author's text for one reader: harmless, with cards as cards and names for the seats."""

    def name(mention: re.Match[str]) -> str:
        seat, after = int(mention[1]), mention[2] or ""
        if seat >= len(scene.players):
            return mention[0]
        if not scene.is_you(seat):
            return scene.players[seat] + after
        before = mention.string[: mention.start()].rstrip(" ")
        if after == "'s":
            words = "your"
        elif after and _BEFORE_A_SUBJECT.search(before):
            words = f"you {_after_you(after.strip())}"
        else:
            words = f"you{after}"
        return words.capitalize() if not before or before[-1] in ".!?\n" else words

    painted = _CARD.sub(lambda card: card_text(card[0], scene), printable_lines(text))
    return _MENTION.sub(name, painted)


def card_text(text: str, scene: Scene) -> str:
    return scene.card(text) if text in PACK else printable(text)


def _after_you(word: str) -> str:
    """`wins` gives `win`. A word that does not look like such a verb is left alone."""
    if word in _AFTER_YOU or len(word) < 4 or word.endswith(("ss", "us", "ways")):
        return _AFTER_YOU.get(word, word)
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes")) else word.removesuffix("s")
