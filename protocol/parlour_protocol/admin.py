"""What the operator's request `admin` can do, and what its reply lists."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

AdminCommand = Literal[
    "players", "reset_password", "mute", "unmute", "ban", "unban", "sanctions", "remove", "end",
    "void",
]  # fmt: skip
SanctionKind = Literal["mute", "ban"]


@frozen
class Account:
    """A player, as the operator sees them."""

    name: str
    has_password: bool
    visited: float
    """In seconds since 1970, UTC."""
    address: str | None
    """Null unless the player is connected."""
    tables: Sequence[str]
    """The first few unfinished tables at which the player sits."""
    sanctions: Sequence[SanctionKind]


@frozen
class Sanction:
    kind: SanctionKind
    subject: str
    """A player's name, or an address."""
    until: float | None
    """In seconds since 1970, UTC. Null if it has no end."""
