"""State of every supported type survives a copy, and the trip through JSON to a bot."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

import jsonschema
import pytest

from parlour import Seat, hidden, public, secret
from parlour.authoring import definition_of
from parlour_protocol import codec
from parlour_protocol.message_schema import message_schema
from parlour_protocol.pushes import TableEvent
from parlour_protocol.registry import GameRegistry
from parlour_protocol.validation import ValidationError, structure
from tests.authored_games import OneMove, as_a_bot_gets, example, imagined, new_table, seen
from tests.games import at_random, play_out


class Colour(Enum):
    RED = 1
    BLUE = 2


class Square(NamedTuple):
    x: int
    y: int


@dataclass
class Piece:
    colour: Colour
    path: list[Square]


@dataclass(frozen=True)
class Tile:
    colour: Colour
    number: int


TILES = [Tile(colour, number) for colour in Colour for number in (1, 2, 3)]


class Everything(OneMove):
    name = "everything"
    phase: Literal["early", "late"] = "early"
    board: dict[tuple[int, int], Piece]
    owners: dict[int, Seat | None]
    grid: list[list[float]] = public([[0.5, 1]], help="Heights.", schema={"maxItems": 1})
    visited: set[frozenset[str]]
    goods: Counter[Colour]
    mixed: tuple[int | str | list[bool], ...] = (1, "1", [True])
    rack: list[set[Tile]] = secret(pack=TILES)
    face_down: dict[Square, Tile] = hidden(pack=TILES)

    def start(self):
        self.board[1, 2] = Piece(Colour.RED, [Square(0, 0)])
        self.owners = {7: None, 8: 1}
        self.visited = {frozenset("ba")}
        self.goods[Colour.BLUE] += 2
        self.rack = [set(TILES[:2]), set(TILES[2:4])]
        self.face_down = {Square(0, 1): TILES[4]}

    def apply(self, seat, action):
        self.moves, self.phase = self.moves + 1, "late"
        self.board[1, 2].path.append(Square(1, 1))
        self.grid[0][0] += 1
        self.visited.add(frozenset("c"))
        self.goods[Colour.RED] += 1
        self.mixed[2].append(False)


PUBLIC = ("phase", "board", "owners", "grid", "visited", "goods", "mixed")


def test_each_type_has_a_plain_form_in_json():
    assert seen(new_table(Everything), 0) == {
        "options": {},
        "phase": "early",
        "players": [0, 1],
        "moves": 0,
        "board": {"[1, 2]": {"colour": "RED", "path": [{"x": 0, "y": 0}]}},
        "owners": {"7": None, "8": 1},
        "grid": [[0.5, 1]],
        "visited": [["a", "b"]],
        "goods": {"BLUE": 2},
        "mixed": [1, "1", [True]],
        "rack": [[{"colour": "RED", "number": 1}, {"colour": "RED", "number": 2}], ["?", "?"]],
        "face_down": {'{"x": 0, "y": 1}': "?"},
    }


def test_a_bot_gets_back_the_types_that_the_rules_wrote():
    table = new_table(Everything)
    view, [state] = as_a_bot_gets(table, 0).view, imagined(table, 0, 1)
    assert isinstance(view, Everything)
    for name in PUBLIC:
        real = getattr(table.game.state, name)
        assert getattr(view, name) == getattr(state, name) == real
    assert (type(state.goods), type(state.board[1, 2].path[0])) == (Counter, Square)
    assert state.rack[0] == set(TILES[:2])
    assert len(state.rack[1] | set(state.face_down.values()) | state.rack[0]) == 5


def test_a_move_changes_no_copy_no_view_and_no_other_table():
    table = new_table(Everything)
    copy, view, before = table.game.copy(), table.game.view(0), seen(table, 0)
    table.act(0, "go")
    assert seen(table, 0) != before
    assert codec.plain(copy.view(0)) == codec.plain(view) == before
    assert seen(new_table(Everything), 0) == before


def test_an_authors_phase_is_shown_until_the_game_is_over():
    table = new_table(Everything)
    table.act(0, "go")
    assert seen(table, None)["phase"] == "late"
    table.act(1, "go")
    assert seen(table, None)["phase"] == "over"


def test_a_malformed_view_names_its_field():
    view = seen(new_table(Everything), 0) | {"goods": {"GREEN": 1}}
    with pytest.raises(ValidationError, match=r"`view\.goods` is wrong: 'GREEN' is not of type"):
        structure(view, definition_of(Everything).spec.view, "view")


def test_the_schema_fits_the_messages_of_several_games_and_refuses_a_wrong_view():
    games = [Everything, example("kuhn"), example("liars")]
    schema = message_schema(GameRegistry(map(definition_of, games)))
    validator = jsonschema.Draft202012Validator(schema)
    for rules in reversed(games):
        table = new_table(rules, **({"dice": 1} if rules.name == "liars" else {}))
        prompt = codec.parse(codec.encode(table.prompt(0)))
        validator.validate(prompt)
        for event in {each.kind: each for each in play_out(table, at_random(0))}.values():
            validator.validate(codec.parse(codec.encode(TableEvent("test", rules.name, event))))
    for wrong in ({"grid": [[1], [2]]}, {"rack": [[3]]}):
        assert not validator.is_valid(prompt | {"view": prompt["view"] | wrong})
    assert schema["$defs"]["everything.view"]["properties"]["grid"]["description"] == "Heights."
    assert schema["$defs"]["liars.options"]["properties"]["dice"]["anyOf"][0]["maximum"] == 6


@pytest.mark.parametrize("name", ["liars", "ohhell"])
def test_a_search_that_skips_the_events_plays_the_same_game(name):
    table = new_table(example(name))
    copy, decide = table.game.copy(), at_random(0)
    while table.turns:
        prompt = table.prompt(min(table.turns))
        table.act(prompt.seat, action := decide(prompt))
        copy.advance(prompt.seat, action)
        assert codec.plain(copy.view(prompt.seat)) == seen(table, prompt.seat)
