"""The rules of chess guess. Attack counts are checked against python-chess."""

import random
from collections import Counter
from itertools import count, permutations

import chess
import pytest

from parlour_engine.chance import Chance
from parlour_engine.games.chessguess.arrangements import arrangements, can_be_told_apart, piece_on
from parlour_engine.games.chessguess.attacks import attack_counts, board_of, count_at, count_mask
from parlour_protocol.errors import Refusal
from parlour_protocol.games.chessguess import PIECES, SQUARES, VariantStats, is_dark
from parlour_protocol.records import Entry
from tests.games import new_table, play

FIVE = {"a1": "R", "a4": "K", "d4": "Q", "g7": "B", "h2": "N"}
EIGHT = FIVE | {"b8": "R", "c8": "B", "f1": "N"}
ALL_RIGHT = [f"guess {piece} {square}" for square, piece in FIVE.items()]


def stacked(variant="classic"):
    layout = EIGHT if variant == "full" else FIVE
    return new_table("chessguess", variant=variant, setup={"layout": layout})


def python_chess_counts(layout):
    board = chess.BaseBoard.empty()
    for square, piece in layout.items():
        board.set_piece_at(chess.parse_square(square), chess.Piece.from_symbol(piece))
    return {s: len(board.attackers(chess.WHITE, chess.parse_square(s))) for s in SQUARES}


def is_ambiguous(squares):
    layouts = (dict(zip(squares, pieces, strict=True)) for pieces in permutations("KQRBN"))
    answers = [
        tuple(n for s, n in python_chess_counts(each).items() if s not in squares)
        for each in layouts
    ]
    return len(set(answers)) < len(answers)


@pytest.mark.parametrize("pieces", ["KQRBN", "KQRRBBNN"])
def test_attack_counts_agree_with_python_chess(pieces):
    rng = random.Random(pieces)
    for _ in range(200):
        layout = dict(zip(rng.sample(SQUARES, len(pieces)), pieces, strict=True))
        counts = attack_counts(layout)
        assert {square: count_at(counts, square) for square in SQUARES} == python_chess_counts(
            layout
        )


def test_all_eight_pieces_can_attack_one_square():
    layout = dict(zip(["e4", "e8", "a5", "h5", "b8", "c3", "f7", "g4"], "KQRRBBNN", strict=True))
    assert count_at(attack_counts(layout), "e5") == python_chess_counts(layout)["e5"] == 8


def test_the_colours_of_the_squares_agree_with_python_chess():
    dark = map(chess.square_name, chess.SquareSet(chess.BB_DARK_SQUARES))
    assert set(filter(is_dark, SQUARES)) == set(dark)


def test_every_arrangement_is_listed_once_with_its_counts():
    listed = arrangements(PIECES["full"], list(EIGHT))
    dark = sum(map(is_dark, EIGHT))
    assert len(set(listed)) == len(listed) == dark * (8 - dark) * 180
    for each in listed[::97]:
        layout = {square: piece_on(each, square) for square in EIGHT}
        assert {square: count_at(each, square) for square in SQUARES} == python_chess_counts(layout)


@pytest.mark.parametrize(("pieces", "draws"), [("KQRBN", 500), ("KQRRBBNN", 120)])
def test_the_quick_check_of_a_draw_agrees_with_comparing_every_arrangement(pieces, draws):
    rng, verdicts = random.Random(1), set()
    for squares in (rng.sample(SQUARES, len(pieces)) for _ in range(draws)):
        empty = count_mask(board_of(set(SQUARES) - set(squares)))
        answers = [each & empty for each in arrangements(pieces, squares)]
        verdicts.add((can_be_told_apart(pieces, squares), len(set(answers)) == len(answers)))
    assert verdicts == {(True, True), (False, False)}


def test_squares_that_queries_cannot_solve_are_drawn_again_unless_stacked():
    for seed in map(str, count()):
        stream = Chance(seed, [""]).stream("layout")
        if not can_be_told_apart("KQRBN", first := stream.shuffled(SQUARES)[:5]):
            break
    second = stream.shuffled(SQUARES)[:5]
    assert (is_ambiguous(first), is_ambiguous(second)) == (True, False)
    assert new_table("chessguess", seed=seed).game.layout == dict(zip(second, "KQRBN", strict=True))
    layout = dict(zip(first, "KQRBN", strict=True))
    assert new_table("chessguess", setup={"layout": layout}).game.layout == layout


def test_the_bishops_of_a_full_layout_are_on_opposite_colours():
    for seed in range(20):
        layout = new_table("chessguess", seed=str(seed), variant="full").game.layout
        assert Counter(layout.values()) == Counter("KQRRBBNN")
        assert {is_dark(square) for square in layout if layout[square] == "B"} == {True, False}


@pytest.mark.parametrize(
    ("variant", "queries", "guesses"),
    [("classic", 59, 25), ("full", 56, 40), ("hidden", 64, 320), ("attacks", 0, 320)],
)
def test_queries_come_before_guesses_and_each_by_square(variant, queries, guesses):
    legal = stacked(variant).prompt(0).legal
    assert [action.split()[0] for action in legal] == ["query"] * queries + ["guess"] * guesses
    assert legal[:queries] == sorted(legal[:queries])
    assert legal[queries:] == sorted(legal[queries:], key=lambda action: action[-2:])
    assert [action[6] for action in legal[queries : queries + 5]] == list("KQRBN")


def test_a_right_guess_is_free_and_a_wrong_one_is_a_miss():
    table = stacked()
    play(table, "query a5", "guess Q a1", *ALL_RIGHT)
    outcome, view = table.outcome, table.game.view(0)
    assert (outcome.scores, outcome.winners, outcome.detail.layout) == ((2,), [0], FIVE)
    assert (view.queries, view.misses, view.found) == ({"a5": 1}, (("Q", "a1"),), FIVE)


def test_a_query_under_a_hidden_piece_counts_those_that_attack_it():
    table = stacked("hidden")
    play(table, "query a4")
    assert (table.game.view(0).squares, table.game.view(0).queries) == ((), {"a4": 2})


def test_the_counts_in_attacks_are_all_shown_and_cost_nothing():
    table = stacked("attacks")
    assert table.prompt(0).view.queries == python_chess_counts(FIVE)
    play(table, "guess K e5", *ALL_RIGHT)
    assert (table.outcome.scores, table.outcome.detail.queries) == ((1,), 0)


@pytest.mark.parametrize("action", ["GUESS q D4", "guess d4 q", "guess Qd4", "guess queen d4"])
def test_a_guess_can_be_spelt_in_many_ways(action):
    assert stacked().game.read_action(0, action) == "guess Q d4"


@pytest.mark.parametrize(
    ("variant", "actions", "why"),
    [
        ("classic", ["query a1"], "A piece stands on a1"),
        ("classic", ["query a5", "query a5"], "a5 is already known: it is 1"),
        ("classic", ["guess Q e5"], "No piece stands on e5"),
        ("classic", ["guess Q a1", "guess Q a1"], "already tried a queen on a1"),
        ("classic", ["guess Q d4", "guess Q a1"], "already found the queen"),
        ("full", ["guess R a1", "guess R b8", "guess R d4"], "already found both rooks"),
        ("hidden", ["guess Q d4", "query d4"], "already unmasked the queen on d4"),
        ("attacks", ["query a5"], "a5 is already known"),
        ("classic", ["query i9"], "'i9' is not a square"),
        ("classic", ["guess P a1"], "'P' is not a piece"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(variant, actions, why):
    table = stacked(variant)
    play(table, *actions[:-1])
    with pytest.raises(Refusal, match=why):
        play(table, actions[-1])


@pytest.mark.parametrize(
    ("variant", "layout", "cause"),
    [
        ("classic", {}, "exactly the pieces K Q R B N"),
        ("classic", FIVE | {"a1": "Q"}, "exactly the pieces"),
        ("hidden", EIGHT, "exactly the pieces"),
        ("full", FIVE, "exactly the pieces K Q R R B B N N"),
        ("full", EIGHT | {"b8": "B", "c8": "R"}, "opposite colours"),
        ("classic", FIVE | {"a9": "K"}, "not a square"),
        ("classic", FIVE | {"a1": "P"}, "not a piece"),
        ("classic", FIVE | {"A1": "R"}, "twice"),
    ],
)
def test_an_impossible_layout_is_refused(variant, layout, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        new_table("chessguess", variant=variant, setup={"layout": layout})
    assert refusal.value.code == "bad_option"


@pytest.mark.parametrize("variant", PIECES)
@pytest.mark.parametrize("queries", [0, 6, 18, 64])
def test_an_imagined_layout_fits_every_clue(variant, queries):
    for seed in range(4):
        table, rng = new_table("chessguess", seed=str(seed), variant=variant), random.Random(seed)
        asked = [action for action in table.prompt(0).legal if action.startswith("query")]
        play(table, *rng.sample(asked, min(queries, len(asked))))
        for _ in range(4):
            play(table, rng.choice([a for a in table.prompt(0).legal if a.startswith("guess")]))
        view = table.prompt(0).view
        layout = table.game.imagine(view, 0, Chance("twin")).layout
        assert Counter(layout.values()) == Counter(PIECES[variant])
        assert view.queries.items() <= python_chess_counts(layout).items()
        assert view.found.items() <= layout.items()
        assert all(layout.get(square) != piece for piece, square in view.misses)


def test_statistics_are_kept_by_variant_for_solved_puzzles_only():
    totals = Counter()
    for variant, wasted in [("classic", ["query a5", "guess Q a1"]), ("classic", ["query a5"])]:
        play(table := stacked(variant), *wasted, *ALL_RIGHT)
        table.game.tally(0, True, totals)
    (resigned := stacked()).enter(Entry("resign", 0))
    resigned.game.tally(0, False, totals)
    variants = table.game.statistics(totals).variants
    assert variants["classic"] == VariantStats(solved=2, mean_queries=1, mean_misses=0.5, best=1)
    assert variants["hidden"] == VariantStats(0, None, None, None)


@pytest.mark.parametrize("variant", PIECES)
def test_an_action_is_legal_exactly_when_it_is_listed(variant):
    table, luck = stacked(variant), random.Random(0)
    starts = ["query", *(f"guess {piece}" for piece in (*"KQRBNP", "", "KQ"))]
    actions = [f"{start} {square}" for start in starts for square in (*SQUARES, "", "z9")]
    for _ in range(20):
        legal = table.game.legal(0)
        assert {action for action in actions if table.game.is_legal(0, action)} == set(legal)
        table.act(0, luck.choice(legal))
