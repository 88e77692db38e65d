"""The preferences that the server keeps with a player. Clients, not the server, act on them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from attrs import Factory, frozen

from parlour_protocol.fields import Between, Help, Items, Read, Scalar
from parlour_protocol.names import read_label, read_name
from parlour_protocol.validation import NoUnknownKeys


@frozen
class Opponent:
    """A computer opponent: who plays, and under what name."""

    player: Annotated[str, Read(read_name)]
    label: Annotated[str, Read(read_label)] | None = None


_Opponents = Annotated[Sequence[Opponent], Items(100)]


@frozen
class Settings(NoUnknownKeys):
    noun = "setting"
    speed: Annotated[int, Between(0, 10_000), Help("Milliseconds between others' moves.")] = 400
    bell: Annotated[bool, Help("Ring the bell at a mistake.")] = False
    colour: Annotated[bool, Help("Use colour.")] = False
    suits: Annotated[Literal["letters", "symbols"], Help("How suits are written.")] = "letters"
    step: Annotated[bool, Help("Wait for Enter in a cribbage show, and in gambler.")] = False
    board: Annotated[Literal["chequered", "plain"], Help("The chessboard.")] = "chequered"
    options: Annotated[Mapping[str, Mapping[str, Scalar]], Help("Default options, by game.")] = (
        Factory(dict)
    )
    opponents: Annotated[Mapping[str, _Opponents], Help("Default opponents, by game.")] = Factory(
        dict
    )
    forced: Annotated[bool, Help("Play a move for you when it is the only one.")] = False
