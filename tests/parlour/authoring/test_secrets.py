"""Views, events and imagined games follow from what the state declares."""

from collections import Counter

import pytest

from parlour import HIDDEN, PACK, DeclarationError, hidden, per_seat, secret
from parlour_engine.chance import Chance
from tests.authored_games import (
    OneMove,
    as_a_bot_gets,
    example,
    imagined,
    new_table,
    random_prompts,
    renderer,
    seen,
    sent_to,
)


class Hiding(OneMove):
    """Each seat hides in a room that is not its own number, or knocks."""

    name, seats = "hiding", 3
    public_moves = ("knock",)
    room: list[int | None] = secret(one_of=lambda game, seat: game.rooms(seat))

    def rooms(self, seat):
        return [room for room in range(3) if room != seat]

    def legal(self, seat):
        return ["knock", *(f"hide {room}" for room in self.rooms(seat))]

    def apply(self, seat, action):
        self.moves += 1
        self.room[seat] = None if action == "knock" else int(action[-1])

    def objection(self, seat, action):
        return f"The rooms are {self.room}."


class Fingers(OneMove):
    """Both show some fingers at once, twice."""

    name = "fingers"
    total: list[int] = per_seat(0)

    def to_act(self):
        return self.players if self.moves < 4 else []

    def legal(self, seat):
        return ["1", "2"]

    def apply(self, seat, action):
        self.moves += 1
        self.total[seat] += int(action)


def test_a_seat_sees_its_own_secret_and_the_size_of_the_others():
    table = new_table(example("liars"), dice=2)
    assert seen(table, 1)["cup"] == [["?", "?"], table.game.state.cup[1]]
    assert seen(table, None)["cup"] == [["?", "?"], ["?", "?"]]


@pytest.mark.parametrize(("moves", "shown"), [(("bet", "call"), True), (("bet", "fold"), False)])
def test_cards_are_shown_at_a_showdown_but_not_after_a_fold(moves, shown):
    table = new_table(example("kuhn"))
    events = [event for seat, move in enumerate(moves) for event in table.act(seat, move)]
    cards = table.game.state.card
    assert table.outcome.detail.card == (cards if shown else [HIDDEN, HIDDEN])
    assert (("changed", "card", 1, cards[1]) in sent_to(0, events)) == shown


def test_a_seat_can_see_every_entry_but_its_own():
    class Foreheads(OneMove):
        name = "foreheads"
        card: list[int] = secret(pack=range(4), seen_by=lambda game, owner: [1 - owner])

        def start(self):
            self.card = [2, 3]

    table = new_table(Foreheads)
    assert [seen(table, seat)["card"] for seat in (0, 1, None)] == [["?", 3], [2, "?"], ["?", "?"]]
    assert sent_to(0, table.opening) == [("saw", 0, "card", 1, 3)]
    assert {tuple(state.card) for state in imagined(table, 0, 30)} == {(0, 3), (1, 3), (2, 3)}


def test_others_get_the_same_whichever_secret_move_is_made():
    def all_that_is_sent(seat, move):
        table = new_table(Hiding)
        return sent_to(seat, table.act(0, move)), seen(table, seat), table.game.objection(1, "x")

    for seat in (1, 2, None):
        assert all_that_is_sent(seat, "hide 1") == all_that_is_sent(seat, "hide 2")
    assert ("moved_secretly", 0, "hide 1") in all_that_is_sent(0, "hide 1")[0]
    assert ("moved", 0, "knock") in all_that_is_sent(1, "knock")[0]


def test_moves_are_secret_by_default_in_a_game_with_any_secret():
    class Stock(OneMove):
        name = "stock"
        die: int = hidden(1, dice=6)

    assert ("moved", 0, None) in sent_to(1, new_table(Stock).act(0, "go"))


def test_a_secret_choice_is_imagined_among_those_that_were_legal():
    table = new_table(Hiding)
    table.act(0, "hide 1")
    table.act(1, "hide 0")
    rooms = {tuple(state.room) for state in imagined(table, 2, 40)}
    assert rooms == {(first, second, None) for first in (1, 2) for second in (0, 2)}


def test_moves_made_at_once_change_nothing_until_all_have_chosen():
    table = new_table(Fingers)
    before = table.prompt(0)
    assert sent_to(0, table.act(1, "2")) == [("sealed", 1)]
    assert table.prompt(0) == before
    assert table.game.imagine(before.view, 0, Chance("")).to_act() == [0, 1]
    assert sent_to(None, table.act(0, "1"))[:2] == [("moved", 0, "1"), ("moved", 1, "2")]
    assert (seen(table, None)["total"], sorted(table.turns)) == ([1, 2], [0, 1])


def test_a_table_drawn_for_nobody_hides_the_secrets_of_the_view_that_it_is_given():
    table = new_table(example("ohhell"))
    view, card = table.game.view(0), table.game.state.hand[0][0]
    assert card in renderer(example("ohhell"), 0, 1).table(view, 0)
    assert card not in renderer(example("ohhell"), 0, 1).table(view, None)


def test_hidden_dice_are_rolled_again_evenly():
    table = new_table(example("liars"))
    states = imagined(table, 0, 240)
    assert all(state.cup[0] == table.game.state.cup[0] for state in states)
    faces = Counter(die for state in states for die in state.cup[1])
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(150 < count < 250 for count in faces.values())


def test_an_imagined_game_has_future_rolls_of_its_own():
    table = new_table(example("liars"))
    table.act(0, "bid 1 1")
    view = table.prompt(1).view
    games = [table.game, *(table.game.imagine(view, 1, Chance(str(n))) for n in range(5))]
    for game in games:
        game.apply(1, "liar")
    assert len({str(game.state.cup) for game in games}) == len(games)


def test_imagined_hands_have_no_card_that_was_seen_and_none_of_a_void_suit():
    table, voids = new_table(example("ohhell"), seats=4, cards=12, deals=1), 0
    real = table.game.state
    for prompt in random_prompts(table, 1):
        for state in imagined(table, prompt.seat, 2):
            held = [card for hand in state.hand for card in hand]
            face_up = [real.trump, *real.trick.values(), *real.gathered]
            assert sorted(held + state.stock + face_up) == sorted(PACK)
            assert list(map(len, state.hand)) == list(map(len, real.hand))
            for hand, suits in zip(state.hand, real.voids, strict=True):
                assert not any(card[1] in suits for card in hand)
                voids += bool(hand and suits)
    assert voids > 20


class Known(OneMove):
    name, seats = "known", 4
    hand: list[list[int]] = secret(pack=range(8))

    def start(self):
        self.hand = [[0, 1], [2, 3], [4, 5], [6, 7]]

    def could_hold(self, seat, card):
        return card in {1: (2, 3, 4), 2: (2, 4, 5), 3: range(8)}[seat]

    def must_hold(self, seat):
        return [7] * (seat == 3)


def test_every_deal_that_fits_what_is_known_is_imagined_and_no_other():
    states = imagined(new_table(Known), 0, 60)
    deals = {tuple(tuple(sorted(hand)) for hand in state.hand[1:]) for state in states}
    assert deals == {((2, 3), (4, 5), (6, 7)), ((3, 4), (2, 5), (6, 7))}


def test_knowledge_that_no_deal_fits_is_an_error():
    class Impossible(Known):
        def could_hold(self, seat, card):
            return card != 2

    with pytest.raises(DeclarationError, match="No deal of the unseen cards fits"):
        imagined(new_table(Impossible), 0, 1)


def test_a_secret_with_no_source_hides_its_size_and_is_imagined_by_the_author():
    class Purse(OneMove):
        name = "purse"
        coins: list[list[int]] = secret([1, 2, 3])

        def imagine(self, seat):
            self.coins[1 - seat] = self.chance.dice(2)

    class Forgetful(Purse):
        def imagine(self, seat):
            pass

    table = new_table(Purse)
    assert as_a_bot_gets(table, 0).view.coins == [[1, 2, 3], HIDDEN]
    assert list(map(len, imagined(table, 0, 1)[0].coins)) == [3, 2]
    with pytest.raises(DeclarationError, match="must set every hidden part of `coins`"):
        imagined(new_table(Forgetful), 0, 1)
