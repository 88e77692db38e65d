"""The house's randomness. It comes from the view, so the same view always gets the same move."""

from hashlib import sha256
from random import Random

from parlour_protocol.codec import dumps
from parlour_protocol.pushes import Prompt


def seed_for(prompt: Prompt[object]) -> int:
    """A number of 63 bits that depends on the seat and its view alone."""
    return int.from_bytes(sha256(dumps([prompt.seat, prompt.view])).digest()[:8]) >> 1


def luck_for(prompt: Prompt[object]) -> Random:
    """A random number generator that is seeded from the seat and its view."""
    return Random(seed_for(prompt))


def luck_for_turn(prompt: Prompt[object]) -> Random:
    """The same, and from the turn too, for a game in which a view may come round again.

    Otherwise two bots that tie at rock-paper-scissors would tie for ever.
    """
    return Random(seed_for(prompt) + prompt.turn)
