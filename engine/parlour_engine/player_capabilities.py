"""What a player may do, and how the server treats them.

The house connects as ordinary players do. Every way in which it differs from them is listed here.
"""

from attrs import evolve, frozen

from parlour_protocol.names import HINT_LEVEL


@frozen
class Capabilities:
    has_account: bool = True
    """It can take a name and a password. Its tokens and the time of its last visit are stored."""
    keeps_tables_live: bool = True
    """A table stays live while it is there, and its login brings all its tables back to life."""
    plays_on_the_clock: bool = True
    takes_any_seat: bool = False
    """It can be seated at any number of tables, whatever its offer says."""
    gives_advice: bool = False
    """It may answer hints."""
    listens: bool = True
    """It can be told things, invited and ignored."""
    answers_for_its_requests: bool = True
    """If a game's rules fail on its request, it alone is told, and is kept from repeating that."""
    is_throttled: bool = True
    """Its connection gets a short turn in each round, and is held to the limits on output."""


ORDINARY = Capabilities()
_HOUSE = Capabilities(
    has_account=False,
    keeps_tables_live=False,
    plays_on_the_clock=False,
    takes_any_seat=True,
    listens=False,
    answers_for_its_requests=False,
    is_throttled=False,
)
_ADVISER = evolve(_HOUSE, gives_advice=True)


def capabilities_of(name: str, house: bool) -> Capabilities:
    if not house:
        return ORDINARY
    return _ADVISER if name == HINT_LEVEL else _HOUSE
