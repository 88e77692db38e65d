"""What a check of a game is: a function of one playout, and perhaps a conclusion from them all."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from parlour.game_check.playout import Playout, Subject
from parlour_clients.conformance.checks import Section

Body: TypeAlias = Callable[[Playout], None]
Conclusion: TypeAlias = Callable[[Subject], Sequence[str]]
"""It returns notes for the report, or raises Fault or Skipped."""

CONCLUSIONS: dict[Body, Conclusion] = {}


def new_section(number: int, name: str) -> Section[Playout]:
    return Section(number, name, "docs/checking-a-game.md")


def concluded_by(conclusion: Conclusion) -> Callable[[Body], Body]:
    def note(body: Body) -> Body:
        CONCLUSIONS[body] = conclusion
        return body

    return note
