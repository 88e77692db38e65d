"""The rules of gambler, with the wheel and the dice rigged."""

from collections import Counter
from itertools import product

import pytest

from parlour_engine.chance import Chance, Stream
from parlour_engine.games.gambler import Gambler, fortunes
from parlour_engine.games.gambler.dice import FACES, bet_wins, poker_hand
from parlour_protocol.errors import Refusal
from parlour_protocol.games.gambler import SPEC
from parlour_protocol.games.gambler_wheel import DESCRIPTIONS, WHEEL
from tests.games import at_random, new_table, of_kind, play, play_out


class RiggedChance(Stream):
    """Acts as both a Chance and all of its streams, and returns the given draws in order."""

    def __init__(self, draws):
        self.draws = list(draws)

    def stream(self, name):
        return self

    def below(self, bound):
        assert self.draws[0] < bound
        return self.draws.pop(0)


def dice(faces):
    return [int(face) - 1 for face in faces.replace(" ", "")]


def spin(table, game, draws=(), *decisions):
    """Makes the wheel stop at the game, and checks that the game uses exactly these draws."""
    table.game.chance = RiggedChance([WHEEL.index(game), *draws])
    events = play(table, "spin", *decisions)
    assert table.game.chance.draws == []
    return events


def table_with(*cash, **options):
    return new_table("gambler", seats=len(cash), setup={"scores": list(cash)}, **options)


def gains(game, draws=(), *decisions):
    table = table_with(500, 500, 500)
    spin(table, game, draws, *decisions)
    return tuple(cash - 500 for cash in table.game.scores())


def refusal(attempt, *args, **kwargs):
    with pytest.raises(Refusal) as caught:
        attempt(*args, **kwargs)
    return caught.value.code, caught.value.message


def test_the_wheel_has_nineteen_games_in_thirty_six_slots():
    slots = Counter(WHEEL)
    assert slots.keys() == DESCRIPTIONS.keys()
    assert (len(slots), slots.total()) == (19, 36)
    assert {game: count for game, count in slots.items() if count > 1} == {
        "sweepstakes": 5, "fortune teller": 5, "lottery": 4, "horse race": 3,
        "high roller": 2, "poker party": 2, "jackpot": 2, "lose a turn": 2,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("bet", "percent"),
    [("A", 26.15), ("F", 26.15), ("AC", 47.43), ("DF", 47.43), ("pair", 59.81), ("straight", 6.68)],
)
def test_a_bet_wins_its_known_share_of_all_46656_rolls(bet, percent):
    wins = sum(bet_wins(bet, roll) for roll in product(FACES, repeat=6))
    assert round(100 * wins / 46_656, 2) == percent


@pytest.mark.parametrize(
    ("game", "draws", "expected"),
    [
        ("jackpot", [0], (60, 0, 0)),
        ("jackpot", [4], (100, 0, 0)),
        ("lose a turn", [], (0, 0, 0)),
        ("love thy neighbor", [0, 0], (-60, 60, 0)),
        ("love thy neighbor", [4, 1], (-100, 0, 100)),
        ("easy come easy go", dice("36"), (90, 0, 0)),
        ("win a few", dice("4"), (40, 0, 0)),
        ("lose a few", dice("5"), (-50, 0, 0)),
        ("unlucky seven", dice("34"), (-100, 0, 0)),
        ("unlucky seven", dice("44"), (100, 0, 0)),
        ("pot luck", [0], (-20, 0, 0)),
        ("pot luck", [4], (-60, 0, 0)),
        ("bonus", [], (100, 0, 0)),
        ("tax time", [], (-100, 0, 0)),
        ("bonanza", [0], (20, -10, -10)),
        ("bonanza", [4], (100, -50, -50)),
        ("mad money", [0], (-20, 10, 10)),
        ("mad money", [4], (-100, 50, 50)),
        ("horse race", [0] * 24 + [1] * 25, (-20, 80, -20)),
        ("horse race", [3] * 25, (-20, -20, -20)),
        ("high roller", dice("45 12 64"), (-20, -20, 80)),
        pytest.param("high roller", dice("55 12 64  21 11"), (80, -20, -20), id="the tied go on"),
        ("poker party", dice("665 312 641"), (-20, 80, -20)),
        pytest.param("poker party", dice("446 441 125  124 135 111"), (-20, -20, 80), id="all do"),
        pytest.param("poker party", dice("221 226 333"), (-20, -20, 80), id="a tie for second"),
        ("fortune teller", [36, 1, 0, 0, 1, 0], (60, 0, -60)),
        ("fortune teller", [99, 0, 4, 0, 0, 0], (-100, 100, 0)),
        ("fortune teller", [50, 1, 1, 1, 0], (70, 0, 0)),
        ("fortune teller", [50, 0, 1, 1, 0], (-70, 0, 0)),
        ("fortune teller", [50, 1, 2, 2, 0], (160, -80, -80)),
        ("fortune teller", [50, 0, 2, 2, 0], (-160, 80, 80)),
    ],
)
def test_a_game_pays_what_its_instructions_say(game, draws, expected):
    assert gains(game, draws) == expected


@pytest.mark.parametrize(
    ("roll", "bets", "expected"),
    [
        ("616234", ("A", "C", "F"), (290, 290, -10)),
        ("616234", ("AC", "CE", "BD"), (140, 140, -10)),
        ("616234", ("straight", "pair", "DF"), (440, -10, -10)),
        ("432155", ("straight", "pair", "DF"), (-10, 190, 140)),
    ],
)
def test_a_sweepstakes_pays_each_winning_bet_once(roll, bets, expected):
    assert gains("sweepstakes", dice(roll), *(f"bet {bet}" for bet in bets)) == expected


@pytest.mark.parametrize(("roll", "gain"), [("35", 140), ("34", -70)])
def test_even_steven_pays_double_or_takes_the_stake(roll, gain):
    assert gains("even steven", dice(roll), "stake 70") == (gain, 0, 0)


def test_a_stake_may_be_more_than_the_cash():
    table = table_with(10, 100)
    spin(table, "even steven", dice("12"), "stake 90")
    assert table.game.scores() == (-80, 100)


def test_poker_hands_rank_by_kind_and_then_by_face_with_no_kickers():
    low_to_high = [(4, 2, 1), (6, 5, 1), (1, 1, 6), (6, 6, 1), (3, 1, 2), (4, 6, 5), (1, 1, 1)]
    hands = list(map(poker_hand, low_to_high))
    assert hands == sorted(set(hands))
    assert poker_hand((4, 4, 6)) == poker_hand((1, 4, 4))


def test_bets_go_round_from_the_spinner_and_none_is_taken_twice():
    table = table_with(100, 100, 100)
    spin(table, "lose a turn")
    spin(table, "sweepstakes", [], "bet pair", "bet ca")
    prompt = table.prompt(0)
    assert (prompt.view.current, prompt.view.bets) == (1, {"pair": 1, "AC": 2})
    assert prompt.legal == [f"bet {bet}" for bet in (*"ABCDEF", "CE", "BD", "DF", "straight")]


@pytest.mark.parametrize("percentile", [0, 19])
def test_the_fortune_teller_can_start_a_sweepstakes(percentile):
    table = table_with(100, 100)
    events = spin(table, "fortune teller", [percentile, 0])
    assert of_kind(events, "fortune")[0].game == "sweepstakes"
    assert (table.prompt(0).view.phase, table.game.scores()) == ("bet", (90, 90))


@pytest.mark.parametrize(
    ("game", "first"), [("lottery", []), ("fortune teller", [20, 0]), ("fortune teller", [35, 0])]
)
def test_a_lottery_pays_each_ticket_that_shows_and_voids_them_all(game, first):
    table = table_with(100, 100, 100)
    table.game.accounts.tickets = [((1, 2), (2, 5), (1, 6)), ((3, 4),), ((1, 5),)]
    spin(table, game, first + dice("112553"))
    assert table.game.scores() == (300, 100, 200)
    assert table.game.view(None).tickets == ((), (), ())


def test_every_fortune_has_a_twist_and_names_any_amount():
    with_money = [m for by in (fortunes.COLLECTS, fortunes.PAYS) for ms in by.values() for m in ms]
    assert all(message.count("{}") == 1 for message in with_money)
    for message in (*with_money, *fortunes.SWEEPSTAKES, *fortunes.LOTTERY):
        assert message.isascii()
        assert message.count("... ") == 1


def test_five_seats_can_hold_all_fifteen_tickets():
    table = table_with(*[100] * 5)
    for seat in range(5):
        table.game.chance = Chance(str(seat))
        play(table, "buy 1", "buy 2")
        assert table.prompt(seat).legal == ["spin"]
        spin(table, "lose a turn")
    held = sorted(ticket for tickets in table.game.view(None).tickets for ticket in tickets)
    assert held == [(low, high) for low in FACES for high in FACES if low < high]
    assert table.game.scores() == (70,) * 5


def test_spending_the_last_dollar_on_tickets_brings_no_loan():
    table = table_with(20, 100)
    assert table.prompt(0).legal == ["spin", "buy 1", "buy 2"]
    play(table, "buy 2")
    assert (table.prompt(0).legal, table.game.scores()) == (["spin"], (0, 100))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((10, 0), (10, 0)),
        ((0, 0), (100, 1)),
        ((-100, 1), (100, 3)),
        ((-90, 0), (10, 1)),
        ((100, 1), (100, 1)),
        ((110, 1), (0, 0)),
        ((250, 3), (30, 1)),
        ((500, 1), (390, 0)),
    ],
)
def test_a_turn_begins_with_borrowing_or_paying_back(before, after):
    table = table_with(100, before[0])
    table.game.accounts.ious[1] = before[1]
    spin(table, "lose a turn")
    view = table.prompt(1).view
    assert (view.cash[1], view.ious[1]) == after


def test_a_debt_waits_for_the_debtors_own_turn():
    table = table_with(100, 100, 10)
    spin(table, "bonanza", [4])
    view = table.prompt(1).view
    assert (view.cash[2], view.ious[2]) == (-40, 0)


def test_the_goal_must_be_passed_and_not_just_reached():
    table = table_with(900, 910)
    spin(table, "bonus")
    assert table.outcome is None
    spin(table, "bonus")
    assert (table.outcome.scores, table.outcome.winners) == ((1000, 1010), [1])


def test_a_tie_above_the_goal_plays_on():
    table = table_with(100, 1000, 1000)
    spin(table, "mad money", [0])
    assert table.outcome is None
    spin(table, "tax time")
    assert table.outcome.winners == [2]


def test_ious_do_not_count_against_a_winner():
    table = table_with(100, 1000)
    table.game.accounts.ious[1] = 5
    spin(table, "mad money", [0])
    assert (table.outcome.winners, table.outcome.detail.ious) == ([1], (0, 5))


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_cash_events_add_up_to_the_view(seats):
    table, decide = new_table("gambler", seats=seats, start=0, goal=3000), at_random(seats)
    cash, ious, events = [0] * seats, [0] * seats, table.opening
    while True:
        for event in of_kind(events, "cash"):
            cash[event.seat] += event.change
            ious[event.seat] += (event.why == "loan") - (event.why == "repayment")
            assert event.cash == cash[event.seat]
        view = table.game.view(None)
        assert (list(view.cash), list(view.ious)) == (cash, ious)
        if table.outcome:
            break
        events = play(table, decide(table.prompt(min(table.turns))))


def test_the_wheel_stops_in_the_same_slots_whatever_is_decided():
    def slots(seed):
        events = play_out(new_table("gambler"), at_random(seed))
        return [event.slot for event in of_kind(events, "wheel")][:10]

    streams = (Chance("test", ["", ""]).stream(f"wheel {spin}") for spin in range(1, 11))
    assert slots(1) == slots(2) == [stream.below(36) for stream in streams]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"start": 105}, "`options.start` must be a multiple of 10"),
        ({"start": -10}, "`options.start` must be from 0 to 10,000"),
        ({"goal": 10_010}, "`options.goal` must be from 10 to 10,000"),
        ({"goal": 100}, "the goal, 100, must be above the start, 100"),
        ({"seats": 6}, "2 to 5 seats"),
        ({"setup": {"scores": [100]}}, "must have 2 numbers"),
        ({"setup": {"scores": [1010, 100]}}, "has already ended the game"),
        ({"setup": {"decks": []}}, "`setup.decks` is not a known key"),
    ],
)
def test_an_impossible_table_is_refused_with_the_cause(given, cause):
    code, message = refusal(new_table, "gambler", **given)
    assert code == "bad_option"
    assert cause in message


@pytest.mark.parametrize(
    ("game", "action", "reason"),
    [
        (None, "buy 3", "You may hold 3 tickets at most, and you have 1."),
        (None, "buy 2", "Tickets cost $10 each, and you have $10."),
        (None, "buy 0", "You can buy 1, 2 or 3 tickets."),
        (None, "buy " + "9" * 5000, "You can buy 1, 2 or 3 tickets."),
        (None, "stake 50", "There is nothing to stake now: spin the wheel."),
        ("even steven", "stake 55", "You must stake $10 to $90, in steps of $10."),
        ("sweepstakes", "spin", "You must take a bet in the sweepstakes, such as 'bet A'."),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_illegal_move_is_refused_with_the_reason(game, action, reason):
    table = table_with(20, 100)
    play(table, "buy 1")
    if game:
        spin(table, game)
    assert refusal(play, table, action) == ("illegal_action", reason)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [("BET f d", "bet DF"), ("Bet PAIR", "bet pair"), ("stake $50", "stake 50")],
)
def test_an_action_may_be_spelt_as_people_type_it(typed, canonical):
    assert SPEC.spell(typed) == canonical


def test_statistics_keep_the_biggest_win_and_count_every_iou():
    totals = Counter()
    for game, draws in ("easy come easy go", dice("35")), ("win a few", dice("1")):
        table = table_with(-150, 100)
        spin(table, game, draws)
        table.game.tally(0, False, totals)
    stats = Gambler.statistics(totals)
    assert (stats.biggest_win, stats.ious_taken) == (80, 4)
