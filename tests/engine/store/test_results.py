"""Results are facts: they outlast their tables, and all else is worked out from them."""

import random
import shutil
from contextlib import closing

import pytest

from parlour_engine.game_results import GameResult, Placing
from parlour_engine.rating_model import NEWCOMER, anchors, rate
from parlour_engine.store import Store, ratings
from tests.engine.store.test_formats import FORMATS
from tests.lobbies import Parlour

BEGINNER, TYRO = 1, 2


def result(table, *best_first, game="cribbage"):
    placings = [
        Placing(player, None, rank, 0, rank == 1, False)
        for rank, player in enumerate(best_first, 1)
    ]
    return GameResult(table, game, 1, 0, False, True, False, True, False, placings)


class League:
    """Six players, and results among them and the house."""

    def __init__(self, folder):
        self.parlour = Parlour(folder)
        self.players = [
            self.store.players.add(f"p{number}", self.parlour.now).id for number in range(6)
        ]

    @property
    def store(self):
        return self.parlour.store

    def play(self, numbers):
        for number in numbers:
            luck = random.Random(number)
            game, seats = luck.choice([("cribbage", 2), ("hearts", 4)])
            played = result(f"t{number}", *luck.sample([TYRO, *self.players], seats), game=game)
            self.store.results.add(played)
            self.store.ratings.apply(played)
        self.store.commit()
        return self

    def void(self, number):
        self.store.void(self.store.results.of_table(f"t{number}"))
        self.store.commit()

    def derived(self):
        """Every stored rating, to the last bit, and every record."""
        rows = self.store._database.rows
        query = "SELECT player, game, mu, sigma, games, course, listed FROM ratings"
        return sorted(rows(query)), sorted(rows("SELECT * FROM opponents"))


def test_a_rebuild_goes_on_through_new_results_voids_and_restarts_and_is_exact(tmp_path):
    league = League(tmp_path / "rebuilt").play(range(60))
    parlour, shown = league.parlour, league.store.ratings.page("hearts", 0, 9)
    league.void(5)
    parlour.deliver(parlour.lobby.tick(parlour.now))
    assert league.store.ratings.page("hearts", 0, 9) == shown, "half a rebuild is never shown"
    league.void(2)
    last = 60
    while league.store.ratings.is_rebuilding():
        league.play([last])
        last += 1
        parlour.restart(tick=False)
        parlour.deliver(parlour.lobby.tick(parlour.now))
    parlour.wait(0)
    assert last > 63
    without_them = League(tmp_path / "plain").play(sorted(set(range(last)) - {2, 5}))
    assert league.derived() == without_them.derived()


def test_every_page_and_place_agrees_with_the_ratings_in_order(tmp_path):
    store, luck = Parlour(tmp_path).store, random.Random(1)
    names = {store.players.add(f"p{number}", 0).id: f"p{number}" for number in range(40)}
    ids = list(names)
    # The last twenty play once, so that many of them are level.
    for pair in [luck.sample(ids[:20], 2) for _ in range(80)] + [[id, TYRO] for id in ids[20:]]:
        store.ratings.apply(result("", *pair))
    store.delete_player(ids.pop(3))
    mus = dict(store._database.rows("SELECT player, mu FROM ratings"))
    ids.sort(key=lambda id: (-mus[id], id))
    lines = [store.ratings.standing(id, names[id], "cribbage") for id in ids]
    assert [line.place for line in lines] == list(range(1, 40))
    for start in range(41):
        assert store.ratings.page("cribbage", start, 3) == lines[start : start + 3]


def test_a_board_from_before_there_were_bands_is_whole(tmp_path):
    shutil.copy(FORMATS / "5.db", tmp_path / "parlour.db")
    with closing(Store(tmp_path)) as store:
        pages = [store.ratings.page("cribbage", start, 1) for start in range(3)]
    assert [[line.name for line in page] for page in pages] == [["Rival"], ["Zoë"], []]


def test_ratings_that_were_made_by_another_method_are_rebuilt(tmp_path, monkeypatch):
    league = League(tmp_path).play(range(20))
    before = league.derived()
    league.store._database.write("UPDATE ratings SET mu = 0")
    league.store.commit()
    monkeypatch.setattr(ratings, "METHOD", "new")
    league.parlour.restart()
    assert league.derived() == before


def test_all_of_a_players_results_can_be_voided_one_by_one(tmp_path):
    league = League(tmp_path).play(range(60))
    store, cheat = league.store, league.players[0]
    others = [
        r for r in store.results.rated_after(0, 99) if all(p.player != cheat for p in r.placings)
    ]
    for number in store.results.numbers_of(cheat):
        store.void(store.results.numbered(number))
    league.parlour.wait(0)
    assert store.results.rated_after(0, 99) == others
    assert store.ratings.of(cheat, "hearts") is None


def test_a_deleted_player_is_shown_nowhere_and_changes_nobodys_rating(tmp_path):
    league = League(tmp_path).play(range(30))
    store, (gone, other, *_) = league.store, league.players
    before = store.ratings.of(other, "hearts")
    store.delete_player(gone)
    for _ in range(2):
        assert [line.place for line in store.ratings.page("hearts", 0, 9)] == [1, 2, 3, 4, 5]
        assert store.ratings.of(other, "hearts") == before
        assert all(gone not in (row[0], row[2]) for row in league.derived()[1])
        store.ratings.start_rebuild()
        league.parlour.wait(0)


def test_a_result_outlives_its_table_and_an_abandoned_table_has_none(tmp_path):
    parlour = Parlour(tmp_path, finished_game_seconds=100, waiting_table_seconds=50)
    parlour.open_house()
    ann = parlour.connect(name="ann", password="x")
    table, abandoned = ann.create("cribbage", rated=True), ann.create("cribbage", "me", "open")
    ann.ok("resign", table=table)
    before = ann.ok("stats")
    parlour.wait(200)
    assert ann.refused("record", table=table) == "unknown_table"
    parlour.store.ratings.start_rebuild()
    parlour.wait(0)
    assert ann.ok("stats") == before
    assert not parlour.store.results.has_table(abandoned)


def test_the_finished_games_of_an_older_format_each_get_one_result(tmp_path, monkeypatch):
    monkeypatch.setattr("parlour_engine.store.results._FILLED_AT_ONCE", 1)
    parlour = Parlour(tmp_path)
    parlour.store.close()
    shutil.copy(FORMATS / "3.db", tmp_path / "parlour.db")
    parlour.restart(tick=False)
    zoe = parlour.connect(name="Zoë", password="open sesame")
    zoe.ok("resign", table=zoe.ok("tables", game="hearts")["tables"][0]["table"])
    parlour.deliver(parlour.lobby.tick(parlour.now))
    assert parlour.store.results.unfilled()
    parlour.restart()
    zoe = parlour.connect(name="Zoë", password="open sesame")
    tables = [each["table"] for each in zoe.ok("tables", state="finished")["tables"]]
    assert parlour.store.results.latest() == len(tables) == 7
    for table in tables:
        outcome = zoe.ok("record", table=table)["record"]["result"]
        placings = parlour.store.results.of_table(table).placings
        assert [each.score for each in placings] == outcome["scores"]
        assert all(placings[seat].rank == 1 for seat in outcome["winners"])


def rating_after(games, game):
    rating = NEWCOMER
    for best_first in games:
        rating = rate(result("", *best_first, game=game), {9: rating})[9]
    return rating


@pytest.mark.parametrize(("game", "seats"), [("cribbage", 2), ("hearts", 4), ("gambler", 5)])
def test_beating_beginner_for_ever_gets_no_further_than_tyro(game, seats):
    rating = rating_after([(9, *[BEGINNER] * (seats - 1))] * 300, game)
    assert NEWCOMER.mu < rating.mu <= anchors(game)["tyro"]


def test_three_wins_in_four_against_tyro_are_worth_191_points_more():
    rating = rating_after([(9, TYRO), (9, TYRO), (TYRO, 9), (9, TYRO)] * 100, "cribbage")
    assert rating.mu == pytest.approx(1691, abs=10)
