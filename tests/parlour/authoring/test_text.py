"""The default text, and the pieces with which an author replaces it."""

from collections import Counter

import pytest

from parlour import Advice, Refusal, Seat, option, per_seat, public
from parlour.authoring import definition_of
from parlour.authoring.spelling import completions, in_full, summary
from parlour_protocol.text.sentences import named_moves, personal
from tests.authored_games import OneMove, example, narration, new_table, renderer, screen_after
from tests.games import at_random, play_out
from tests.servers import ServerProcess

BIDS = [f"bid {count} {face}" for count in (1, 2, 10) for face in range(1, 7)]
CLUES = """
from parlour import Rules
class Clues(Rules):
    name, seats = "clues", 1
    done: bool = False
    def to_act(self): return [] if self.done else [0]
    def legal(self, seat): return ["hint 1", "hint 2"]
    def apply(self, seat, action): self.done = True
    def scores(self): return [1]
"""


@pytest.mark.parametrize(
    ("typed", "legal", "meant"),
    [
        ("CHECK", ["check", "bet"], ["check"]),
        ("c", ["check", "call", "bet"], ["check", "call"]),
        ("bet", ["bet", "bet all"], ["bet"]),
        ("2,3", BIDS, ["bid 2 3"]),
        ("b 1 3", BIDS, ["bid 1 3"]),
        ("1", ["bid 10"], []),
        ("bid 3", ["bid 4 3"], []),
        ("10♥", ["play TH", "play TS"], ["play TH"]),
        ("10", ["play TH", "play QS"], ["play TH"]),
        ("q", ["play QH", "play QS"], ["play QH", "play QS"]),
        ("qs", ["play QS", "discard QS"], ["play QS", "discard QS"]),
        ("d qs", ["play QS", "discard QS"], ["discard QS"]),
        ("qs 2c", ["pass 2C QS"], ["pass 2C QS"]),
        ("move qs kh", ["move KH QS"], []),
        ("du", ["claim Duke", "claim Spy"], ["claim Duke"]),
        (",", ["check"], []),
    ],
)
def test_a_move_can_be_shortened_but_is_never_guessed(typed, legal, meant):
    assert completions(typed, legal) == meant


@pytest.mark.parametrize(
    ("legal", "text"),
    [
        (["check", "bet"], "check or bet"),
        (["play spy", "play spy", "play king"], "play spy or king"),
        ([f"bid {n}" for n in range(8)], "bid 0 to 7"),
        (["bid 0", "bid 1", "bid 3", "bid 4"], "bid 0, 1, 3 or 4"),
        ([*BIDS, "liar"], "bid 1 1 ... bid 10 6, or liar"),
        ([f"{letter}2 {letter}3" for letter in "abcdefghi"], "a2 a3 ... i2 i3"),
    ],
)
def test_many_moves_are_summed_up(legal, text):
    assert summary(legal) == text


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("<seat 0> passes, so <seat 1> has it.", "You pass, so Bob has it."),
        ("Now <seat 0> has <seat 0>'s turn. <seat 0> tries.", "Now you have your turn. You try."),
        ("<seat 1> gives <seat 0> cards.", "Bob gives you cards."),
        ("<seat 9> \x1b[2Jwins\x07", "<seat 9> wins"),
    ],
)
def test_a_sentence_is_put_to_its_reader_and_is_harmless(written, read):
    assert personal(written, renderer(example("kuhn"), 0).scene) == read


def test_escape_codes_in_an_authors_descriptions_do_not_reach_players():
    class Loud(OneMove):
        """\x1b[2JShout.

        Steps:
          \x1b[1mone\x07
        """

        name, title, how_to_move = "loud", "\x9b1mLoud", "Type\x1b[0m\n  go\x08"
        echo: bool = option(True, help="Twice\x1b[5m.")

    game = definition_of(Loud)
    info = game.spec.info()
    assert (info.title, info.summary, info.rules) == ("Loud", "Shout.", "Steps:\n  one")
    assert (info.options["echo"].help, game.text.how_to_move) == ("Twice.", "Type\n  go")


class Race(OneMove):
    name = "race"
    moves: int = public(0, quiet=True)
    laps: list[int] = per_seat(0)
    ahead: Seat | None = None
    track: list[list[str]] = public([["S", ""], ["", "F"]])
    flag: str = ""

    def legal(self, seat):
        return ["run", "wave Red"]

    def apply(self, seat, action):
        self.moves += 1
        if action == "run":
            self.laps[seat] += 1
            self.ahead = 1 - seat
        else:
            self.flag = "Red"


def test_a_move_is_narrated_with_what_it_changed_and_did_not_say():
    table = new_table(Race)
    told = narration(Race, 1, table.act(0, "run") + table.act(1, "WAVE  red"))
    assert told == ["Ann plays run.", "  Laps (Ann): 1", "  Ahead: you", "You: wave Red."]


def test_the_table_has_a_row_for_each_seat_and_leaves_out_what_is_empty_or_quiet():
    assert renderer(Race, 0).table(new_table(Race).game.view(0), 0).splitlines() == [
        "       Laps",
        "  You  0",
        "  Bob  0",
        "",
        "  Track  S  .",
        "         .  F",
    ]


def test_columns_that_do_not_fit_go_into_a_second_table():
    class Wide(OneMove):
        name = "wide"
        left: list[str] = per_seat("l" * 40)
        right: list[str] = per_seat("r" * 40)

    lines = renderer(Wide, 0).table(new_table(Wide).game.view(0), 0).splitlines()
    assert lines[2:6] == [f"  Bob  {'l' * 40}", "", "       Right", f"  You  {'r' * 40}"]


class Accuse(OneMove):
    name, seats = "accuse", 3

    def legal(self, seat):
        roles = "priest", "baron", "prince"
        return [f"guess @{other} {role}" for other in self.players for role in roles]


def test_moves_that_a_summary_would_hide_are_listed_with_the_players_names():
    reader, prompt = renderer(Accuse, 0), new_table(Accuse).prompt(0)
    lines = [f"  guess {name} priest, baron or prince" for name in ("you", "Bob", "Cy")]
    assert reader.situation(prompt).strip().splitlines()[-4:] == ["Your moves:", *lines]
    assert reader.question(prompt) == "Your move"
    assert in_full(BIDS) == in_full([f"guess {n} x" for n in range(20)]) == []


def test_a_player_in_a_move_is_typed_and_narrated_by_name():
    table, reader = new_table(Accuse), renderer(Accuse, 0)
    typed = "guess BOB baron", "c b", "me b", "ann b", "@1 b"
    moves = [reader.read_move(line, table.prompt(0)) for line in typed]
    assert moves == [f"guess @{seat} baron" for seat in (1, 2, 0, 0, 1)]
    with pytest.raises(ValueError, match="guess Cy priest or guess Cy prince"):
        reader.read_move("cy pri", table.prompt(0))
    assert narration(Accuse, 1, table.act(0, moves[0]))[0] == "Ann guesses you baron."


def test_a_players_name_cannot_hide_another_move():
    legal = ["vote @1", "vote Bob"]
    assert list(named_moves(legal, renderer(Accuse, 0).scene)) == legal


def test_cards_are_drawn_as_the_reader_likes_them():
    reader, table = renderer(example("kuhn"), 0, suits="symbols"), new_table(example("kuhn"))
    assert f"{table.game.state.card[0][0]}♠" in reader.situation(table.prompt(0))


def test_an_illegal_move_gets_the_authors_reason_or_else_the_legal_moves():
    table = new_table(example("ohhell"), cards=2)
    table.act(0, "bid 1")
    table.act(1, "bid 0")
    reasons = {
        "bid 1": "The last bid may not make the bids add up to the tricks.",
        "bid x": "That is not one of your moves, which are: bid 0 or 2.",
        "": "That is not one of your moves, which are: bid 0 or 2.",
    }
    for action, reason in reasons.items():
        with pytest.raises(Refusal) as refusal:
            table.act(2, action)
        assert refusal.value.message == reason


def test_a_move_that_is_sent_again_is_known_in_any_spelling():
    table = new_table(Race)
    table.act(0, "wave red")
    assert table.is_repeat(0, 1, "WAVE RED")


class Replaced(Race):
    bots = {"expert": lambda prompt: Advice("run", "It is a race."), "tyro": "os.path:basename"}  # noqa: RUF012

    @classmethod
    def complete(cls, typed, legal):
        return legal[-1:] if typed == "last" else None

    def tally(self, seat):
        return {"laps": self.laps[seat], "won": 5}

    @classmethod
    def statistics_text(cls, played, totals):
        return f"{totals['laps']} laps in {played}." if played > 1 else None


def test_an_author_can_replace_the_shortening_of_some_moves():
    reader, prompt = renderer(Replaced, 0), new_table(Replaced).prompt(0)
    assert [reader.read_move(line, prompt) for line in ("LAST", "ru")] == ["wave Red", "run"]


def test_an_author_can_replace_one_level_of_the_house():
    game, prompt = definition_of(Replaced), new_table(Replaced).prompt(0)
    assert game.bot("expert").decide(prompt) == "run"
    assert game.bot("expert").advise(prompt).why == "It is a race."
    assert game.bot("tyro").decide("a/b") == "b"
    assert game.bot("beginner").decide(prompt) in prompt.legal


def test_statistics_add_up_the_authors_counts_apart_from_the_games_won():
    table, totals, texts = new_table(Replaced), Counter(), []
    play_out(table, lambda prompt: "run")
    for _ in range(2):
        totals["played"] += 1
        table.game.tally(0, False, totals)
        texts.append(renderer(Replaced).statistics(table.game.statistics(totals)))
    assert texts == ["Mean score: 0. Laps: 1. Won: 5.", "2 laps in 2."]
    assert totals["won"] == 0


def test_nobody_wins_a_draw():
    table = new_table(Race)
    play_out(table, at_random(0))
    assert table.outcome.winners == []
    ending = renderer(Race, 0).ending(table.outcome.detail, table.outcome.scores)
    assert ending.endswith("Scores: you 0, Bob 0. It is a draw.")


@pytest.mark.parametrize(("score", "lowest", "wins"), [(1, False, 1), (0, False, 0), (0, True, 1)])
def test_a_lone_player_can_win_or_lose(score, lowest, wins):
    class Patience(OneMove):
        name, seats, lowest_wins = "patience", 1, lowest

        def scores(self):
            return [score]

    table = new_table(Patience)
    table.act(0, "go")
    assert table.outcome.winners == [0] * wins


def test_a_move_that_looks_like_a_command_or_a_game_is_still_a_move(tmp_path):
    (tmp_path / "clues.py").write_text(CLUES)
    with ServerProcess(tmp_path, "--game-file", tmp_path / "clues.py") as server:
        screen = screen_after(server, "clues", "clue", "help", "HINT  2")
    assert "That is not one of your moves, which are: hint 1 or 2." in screen
    assert "Type one of the moves" in screen
    assert "You: hint 2." in screen
