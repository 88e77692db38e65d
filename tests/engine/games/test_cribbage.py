"""The rules of cribbage, from the cut to the end of the game."""

from collections import Counter

import pytest

from parlour_engine.chance import Chance
from parlour_engine.games.cribbage import Cribbage
from parlour_engine.games.cribbage.counting import VALUE
from parlour_protocol.errors import Refusal
from parlour_protocol.records import Entry
from tests.cribbage_deals import discard_last_two, in_play, open_prompt, peg, stacked
from tests.games import at_random, new_table, of_kind, play_out

# A deal in which the play pegs only for go and last card, and both hands score in the show.
ONLY_GOS = "KC KD QC QD 7C 7D", "TC TD 9C 8D 6C AD", "2H"
ONLY_GOS_PLAYS = "KC TC QC go 9C KD TD go QD 8D"


def pegged(events):
    return [(e.seat, item.name, item.points) for e in of_kind(events, "pegged") for item in e.items]


def cuts(seed, **options):
    return of_kind(new_table("cribbage", seed=str(seed), **options).opening, "cut")


@pytest.mark.parametrize(
    ("cut_ace", "order"), [("high", "23456789TJQKA"), ("low", "A23456789TJQK")]
)
def test_the_lower_cut_deals_and_a_tie_cuts_again(cut_ace, order):
    games = [cuts(seed, cut_ace=cut_ace) for seed in range(80)]
    for *ties, last in games:
        assert all(tie.cards[0][0] == tie.cards[1][0] and tie.dealer is None for tie in ties)
        assert order.index(last.cards[last.dealer][0]) < order.index(last.cards[1 - last.dealer][0])
    assert any(len(game) > 1 for game in games)
    assert any(card[0] == "A" for game in games for card in game[-1].cards)


def test_a_stacked_game_has_no_cut_and_deals_to_the_non_dealer_first():
    table = new_table("cribbage", setup={"decks": [["AC", "KS"]]})
    assert not of_kind(table.opening, "cut")
    assert table.game.view(0).dealer == 0
    assert (table.game.view(1).hand[0], table.game.view(0).hand[-1]) == ("AC", "KS")


def test_the_deal_alternates():
    table = new_table("cribbage", setup={"decks": []}, hands=4)
    deals = of_kind(table.opening + play_out(table, at_random(1)), "deal")
    assert [deal.dealer for deal in deals] == [0, 1, 0, 1]


def test_the_starter_stays_hidden_until_both_have_discarded():
    table = stacked(*ONLY_GOS)
    table.act(1, "discard 7d 7c")
    assert table.game.view(1).starter is None
    table.act(0, "discard AD 6C")
    assert table.game.view(None).starter == "2H"


def test_a_jack_turned_is_two_for_the_dealer():
    assert pegged(discard_last_two(stacked("", "", "JH"))) == [(0, "heels", 2)]


def test_his_heels_can_win_before_a_card_is_played():
    table = in_play("", "", "JH", scores=(119, 120))
    assert (table.outcome.winners, table.outcome.scores) == ([0], (121, 120))


def test_a_card_that_would_pass_31_is_not_legal():
    table = in_play("TC 5C 2C 3C", "TD KD QD JD", "9H", "TC TD 5C")
    assert open_prompt(table).legal == ["go"]
    with pytest.raises(Refusal, match="king of diamonds would make 35"):
        peg(table, "KD")


@pytest.mark.parametrize(
    ("action", "reason"),
    [("go", "a card that fits"), ("play KC QC", "one card"), ("play 7C", "do not hold the seven")],
)
def test_a_wrong_move_in_the_play_is_refused_with_the_reason(action, reason):
    with pytest.raises(Refusal, match=reason):
        in_play(*ONLY_GOS).act(1, action)


def test_after_a_go_the_other_plays_on_and_pegs_one():
    table = in_play("TC 5C 2C 3C", "TD KD QD JD", "9H", "TC TD 5C go")
    assert pegged(peg(table, "2C 3C")) == [(1, "go", 1)]
    assert (open_prompt(table).seat, open_prompt(table).view.count) == (0, 0)


def test_a_seat_with_no_cards_left_is_passed_over():
    table = in_play("TC 5C 2C 3C", "TD KD QD JD", "9H", "TC TD 5C go 2C 3C")
    assert pegged(peg(table, "KD QD JD")) == [(0, "run", 3), (0, "last card", 1)]


def test_nobody_is_asked_for_a_go_once_the_other_has_said_it():
    table = in_play("TC 5C KC QC", "TD KD QD JD", "9H", "TC TD 5C")
    assert pegged(peg(table, "go")) == [(1, "go", 1)]
    assert open_prompt(table).view.played[-1] == (0, "go")


def test_when_the_non_dealer_makes_31_the_dealer_leads():
    table = in_play("TC 6C 2C 3C", "TD 3D QD JD", "9H", "TC TD 2C 3D")
    assert pegged(peg(table, "6C")) == [(1, "thirty-one", 2)]
    assert open_prompt(table).seat == 0


def test_31_with_the_last_card_of_all_is_two_and_not_three():
    table = in_play("AC 2C 3C 4C", "6D 7D 3D 5D", "KH", "AC 6D 2C 7D 3C 5D 4C")
    assert pegged(peg(table, "3D")) == [(0, "thirty-one", 2), (0, "run", 3)]


def test_the_show_goes_non_dealer_then_dealer_then_crib():
    shows = of_kind(peg(in_play(*ONLY_GOS), ONLY_GOS_PLAYS), "show")
    assert [(show.seat, show.crib, " ".join(show.cards)) for show in shows] == [
        (1, False, "QC QD KC KD"),
        (0, False, "8D 9C TC TD"),
        (0, True, "AD 6C 7C 7D"),
    ]


def test_if_both_would_go_out_in_the_show_the_non_dealer_wins():
    table = in_play(*ONLY_GOS, scores=(117, 117))
    assert len(of_kind(peg(table, ONLY_GOS_PLAYS), "show")) == 1
    assert (table.outcome.winners, table.outcome.scores[1]) == ([1], 121)


def test_pegging_out_ends_the_game_at_once_and_the_score_stops_at_the_target():
    table = in_play("5C", "KD", "9H", "5C KD", scores=(60, 3), target=61)
    assert (table.outcome.winners, table.outcome.scores) == ([0], (61, 3))


def test_the_back_peg_stays_where_the_front_one_last_was():
    table = in_play("5C 5H", "KD", "JH", "5C KD", scores=(10, 20))
    assert (table.game.view(None).scores, table.game.view(None).back_pegs) == ((14, 20), (12, 20))


@pytest.mark.parametrize(
    ("loser", "options", "skunk"),
    [
        (60, {}, True),
        (61, {}, False),
        (90, {"skunk_line": 91}, True),
        (0, {"skunk_line": 0}, False),
        (0, {"target": 61}, False),
        (30, {"target": 61, "skunk_line": 31}, True),
    ],
)
def test_a_loser_below_the_line_is_skunked(loser, options, skunk):
    table = in_play("", "", "JH", scores=(options.get("target", 121) - 1, loser), **options)
    assert table.outcome.detail.skunk is skunk


def test_resigning_is_no_skunk():
    table = stacked(*ONLY_GOS, scores=(100, 0))
    table.enter(Entry("resign", 1))
    assert not table.outcome.detail.skunk


def test_a_game_of_so_many_hands_has_no_skunk_and_can_be_shared():
    ahead = in_play(*ONLY_GOS, ONLY_GOS_PLAYS, scores=(70, 0), hands=1).outcome
    assert (ahead.winners, ahead.detail.skunk) == ([0], False)
    level = (0, ahead.scores[0] - 70 - ahead.scores[1])
    assert in_play(*ONLY_GOS, ONLY_GOS_PLAYS, scores=level, hands=1).outcome.winners == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"target": 30}, "target"),
        ({"cut_ace": "wild"}, "high or low"),
        ({"setup": {"scores": [121, 0]}}, "already ended"),
        ({"setup": {"scores": [-1, 0]}}, "scores"),
        ({"setup": {"scores": [1]}}, "2 numbers"),
        ({"setup": {"decks": [["5H", "5h"]]}}, "5H twice"),
    ],
)
def test_impossible_options_and_setups_are_refused_with_the_cause(arguments, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        new_table("cribbage", **arguments)
    assert refusal.value.code == "bad_option"


def statistics(table, seat):
    won = seat in table.outcome.winners
    totals = Counter(played=1, won=int(won))
    table.game.tally(seat, won, totals)
    return Cribbage.statistics(totals)


def test_a_skunk_counts_as_two_games_for_both():
    table = in_play("", "", "JH", scores=(120, 0))
    winner, loser = statistics(table, 0), statistics(table, 1)
    assert (winner.played, winner.won, winner.skunks_given, winner.skunks_taken) == (2, 2, 1, 0)
    assert (loser.played, loser.won, loser.skunks_given, loser.skunks_taken) == (2, 0, 0, 1)
    assert winner.mean_hand is winner.best_crib is winner.mean_pegging is None


def test_statistics_keep_hands_cribs_and_pegging_apart():
    table = new_table("cribbage", hands=4)
    events = play_out(table, at_random(2))
    shows = [show for show in of_kind(events, "show") if show.seat == 0]
    hands, cribs = ([s.points for s in shows if s.crib is crib] for crib in (False, True))
    pegging = sum(points for seat, name, points in pegged(events) if not seat and name != "heels")
    stats = statistics(table, 0)
    assert (stats.mean_hand, stats.best_hand) == (sum(hands) / 4, max(hands))
    assert (stats.mean_crib, stats.best_crib) == (sum(cribs) / 2, max(cribs))
    assert stats.mean_pegging == pegging / 4 <= stats.best_pegging


def test_an_imagined_hand_holds_no_card_that_would_have_fitted_at_its_go():
    prompt = open_prompt(in_play("TC 5C 2C 3C", "TD KD QD JD", "9H", "TC TD 5C go"))
    imagined_games = [Cribbage.imagine(prompt.view, 1, Chance(str(seed))) for seed in range(30)]
    assert {VALUE[card] for imagined in imagined_games for card in imagined.hands[0]} == {
        7,
        8,
        9,
        10,
    }
