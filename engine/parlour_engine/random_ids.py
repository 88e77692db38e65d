"""The random strings that people read out and type: table ids, tokens and guests' names."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from itertools import count

from parlour_protocol.names import GUEST_PREFIX

# With no vowels an id never spells a word, and none of these is mistaken for another.
_ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
_PUBLIC_LENGTH = 4
_PRIVATE_LENGTH = 11  # 52 bits
_TOKEN_GROUPS, _GROUP_LENGTH = 3, 6  # 85 bits


def _random(length: int, alphabet: str = _ALPHABET) -> str:
    return "".join(secrets.choice(alphabet) for _ in range(length))


def _unused(make: Callable[[int], str], shortest: int, is_used: Callable[[str], bool]) -> str:
    """Each clash makes the next try longer, so ids stay short until short ones are scarce."""
    return next(id for id in map(make, count(shortest)) if not is_used(id))


def new_table_id(private: bool, is_used: Callable[[str], bool]) -> str:
    return _unused(_random, _PRIVATE_LENGTH if private else _PUBLIC_LENGTH, is_used)


def new_guest_name(is_used: Callable[[str], bool]) -> str:
    return _unused(lambda length: GUEST_PREFIX + _random(length, "0123456789"), 4, is_used)


def new_seed() -> str:
    return secrets.token_hex(32)


def new_token() -> str:
    return "-".join(_random(_GROUP_LENGTH) for _ in range(_TOKEN_GROUPS))


def token_hash(token: str) -> bytes:
    """A token is random, so a quick hash is enough. Its hyphens are ignored."""
    return sha256("".join(token.replace("-", " ").split()).encode()).digest()
