"""Players' names, and the labels that stand for them at a table."""

import unicodedata

from parlour_protocol.wording import JOINERS, MOST_PARTS, composed, printable, quoted

HOUSE = ("beginner", "tyro", "expert")
"""The levels of the built-in computer opponent, which are also the names of its three players."""
HINT_LEVEL = "expert"
GUEST_PREFIX = "guest-"
RESERVED = ("me", "open", *HOUSE)
LONGEST_NAME = 20
LONGEST_SPELLING = MOST_PARTS * LONGEST_NAME
"""No way of typing a name has more characters than this."""


def name_key(name: str) -> str:
    """The form in which names are compared. What is too long for a name is not normalised."""
    name = name.strip()
    if name.isascii() or len(name) > LONGEST_SPELLING:
        return name.lower()
    folded = unicodedata.normalize("NFKC", name).casefold()
    return unicodedata.normalize("NFKC", folded)


def is_reserved(name: str) -> bool:
    key = name_key(name)
    return key in RESERVED or key.startswith(GUEST_PREFIX)


def read_name(text: str) -> str:
    """A name, tidied. Raises ValueError if nobody could have it."""
    name = composed(text.strip(), LONGEST_NAME)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters.")
    for character in name:
        category = unicodedata.category(character)
        if category[0] not in "LM" and category != "Nd" and character not in "_-" + JOINERS:
            raise ValueError(f"a name has only letters, digits, _ and -, unlike {quoted(name)}.")
    return name


def read_label(text: str) -> str:
    """A label, tidied. Raises ValueError if it is too long, or would show as nothing."""
    label = composed(printable(text), LONGEST_NAME)
    if not 1 <= len(label) <= LONGEST_NAME:
        raise ValueError(f"a label has 1 to {LONGEST_NAME} characters that can be shown.")
    return label
