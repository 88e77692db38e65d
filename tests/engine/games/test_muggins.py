"""Cribbage with `muggins`, and that nothing changes without it."""

from hashlib import sha256

import pytest

from parlour_engine.chance import Chance
from parlour_engine.games.cribbage import Cribbage
from parlour_engine.games.cribbage.counting import likeliest_missed, show, worth
from parlour_protocol.codec import dumps
from parlour_protocol.errors import Refusal
from tests.cribbage_deals import in_play, open_prompt
from tests.games import REGISTRY, new_table, of_kind, play, play_out


def at_the_show(starter="7D", **arguments):
    """With 7D, seat 1 is about to claim 16."""
    hands = "4S 7S 8S 9S 2H 3H", "2C 4C QD KD 9C 9D"
    table = in_play(*hands, starter, muggins=True, **arguments)
    while not table.game.showing:
        play(table, open_prompt(table).legal[0])
    return table


def gains(table, action):
    before = table.game.scores()
    events = play(table, action)
    return [now - then for now, then in zip(table.game.scores(), before, strict=True)], events


@pytest.mark.parametrize(
    ("claim", "pegged"), [(16, [0, 16]), (29, [0, 16]), (12, [4, 12]), (0, [16, 0])]
)
def test_a_claim_pegs_no_more_than_the_truth_and_the_other_takes_the_rest(claim, pegged):
    gained, [shown, *muggins] = gains(at_the_show(), f"Claim 0{claim}")
    assert (gained, shown.claimed, shown.points) == (pegged, claim, 16)
    assert [(call.seat, call.points) for call in muggins] == [(0, pegged[0])] * (claim < 16)


def test_the_three_shows_are_claimed_in_order_and_the_crib_is_hidden_until_its_turn():
    table, seen = at_the_show(), []
    while table.game.deal == 1:
        showing = table.game.view(None).showing
        seen.append((*table.turns, showing.crib, " ".join(showing.cards)))
        assert (b"9D" in dumps(table.game.view(1))) == showing.crib
        play(table, "claim 29")
    assert seen == [(1, False, "4S 7S 8S 9S"), (0, False, "2C 4C QD KD"), (0, True, "2H 3H 9C 9D")]


def test_a_prompt_does_not_give_the_count_away():
    sixteen, fewer = (dumps(open_prompt(at_the_show(starter))) for starter in ("7D", "QH"))
    assert sixteen.replace(b"7D", b"QH") == fewer


def test_a_claim_that_wins_ends_the_game_before_any_muggins():
    table = at_the_show(scores=(110, 110))
    assert not of_kind(play(table, "claim 12"), "muggins")
    assert table.outcome.winners == [1]


def test_what_is_missed_can_win_the_game():
    table = at_the_show(scores=(110, 110))
    play(table, "claim 2")
    assert (table.outcome.winners, table.game.view(None).showing) == ([0], None)


@pytest.mark.parametrize("action", ["claim 30", "claim -1", "claim", "claim 2 4", "claim ²", "go"])
def test_anything_but_a_claim_is_refused(action):
    with pytest.raises(Refusal, match="claim"):
        play(at_the_show(), action)


def test_nothing_can_be_claimed_before_the_show():
    with pytest.raises(Refusal, match="no show to claim"):
        play(new_table("cribbage", muggins=True), "claim 2")


@pytest.mark.parametrize(
    ("points", "names"),
    [(4, ["flush"]), (3, ["run"]), (2, ["fifteen"]), (1, ["fifteen"]), (7, ["run", "flush"])],
)
def test_the_missed_items_are_the_fewest_that_make_up_the_difference(points, names):
    missed = likeliest_missed(show(["4S", "7S", "8S", "9S"], "7D"), points)
    assert [item.name for item in missed] == names


def test_an_imagined_game_goes_on_from_each_claim_as_the_real_one_does():
    table = at_the_show()
    while table.game.deal == 1:
        prompt = open_prompt(table)
        imagined = Cribbage.imagine(prompt.view, prompt.seat, Chance("imagined"))
        assert imagined.view(prompt.seat) == prompt.view
        assert imagined.apply(prompt.seat, "claim 1")[0] == play(table, "claim 1")[0]
        assert (imagined.scores(), imagined.to_act()) == (table.game.scores(), table.game.to_act())


def bot(level):
    return REGISTRY["cribbage"].bot(level)


@pytest.mark.parametrize("level", ["tyro", "expert"])
def test_the_stronger_levels_count_rightly(level):
    assert bot(level).decide(open_prompt(at_the_show())) == "claim 16"


def test_a_hint_counts_the_show_out():
    advice = bot("expert").evaluate(open_prompt(at_the_show())).advice()
    assert advice.action == "claim 16"
    assert advice.why.startswith("Fifteens for 4: 7D 8S, 7S 8S. Pair for 2: 7D 7S. Runs for 6:")


def test_beginner_miscounts_about_one_show_in_six_and_mostly_too_low():
    tables = (new_table("cribbage", seed=str(seed), muggins=True) for seed in range(40))
    shows = [
        s for table in tables for s in of_kind(play_out(table, bot("beginner").decide), "show")
    ]
    errors = [show.claimed - worth(show.items) for show in shows if show.claimed != show.points]
    assert 0.14 < len(errors) / len(shows) < 0.2
    assert 0.7 < sum(error < 0 for error in errors) / len(errors) < 0.95


def test_without_muggins_a_seeded_game_is_byte_for_byte_what_was_released():
    """The house draws its luck from the bytes of its view, so a new field would change its play."""
    table, digest = new_table("cribbage", seed="released"), sha256()
    while table.turns:
        prompt = open_prompt(table)
        digest.update(dumps([prompt, table.act(prompt.seat, bot("beginner").decide(prompt))]))
    assert digest.hexdigest()[:16] == "aa7aff8609d2a9fb"
