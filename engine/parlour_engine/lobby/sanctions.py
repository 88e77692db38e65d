"""Holds sessions to the operator's mutes and bans."""

from math import ceil, inf

from parlour_engine.lobby.session import Session
from parlour_engine.store.players import Player
from parlour_engine.store.sanctions import Sanctions, Subject
from parlour_protocol.admin import SanctionKind
from parlour_protocol.errors import Refusal
from parlour_protocol.wording import counted

_MINUTES_IN = {"day": 24 * 60, "hour": 60}


def require_free_of(
    kind: SanctionKind, sanctions: Sanctions, session: Session, player: Player | None, now: float
) -> None:
    """Raises a Refusal if the player, or the address that the session comes from, has one."""
    subjects: dict[str, Subject | None] = {
        "you": player.id if player else None,
        "your address": None if session.is_local else session.address,
    }
    for whom, subject in subjects.items():
        if subject and (until := sanctions.end_of(kind, subject, now)):
            done = "muted" if kind == "mute" else "banned"
            raise Refusal("not_allowed", f"The operator has {done} {whom}{lasting(until - now)}.")


def lasting(seconds: float) -> str:
    """Such as ` for 3 hours`, rounded up. Empty for a time with no end."""
    if seconds == inf:
        return ""
    minutes = ceil(seconds / 60)
    for unit, size in _MINUTES_IN.items():
        if minutes >= 2 * size:
            return f" for {counted(ceil(minutes / size), unit)}"
    return f" for {counted(minutes, 'minute')}"
