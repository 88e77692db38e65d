import pytest

from parlour_bots.hearts import beginner, tyro
from tests.bots.hearts_positions import position
from tests.games import new_table, play_out

EVERY_OPTION = {"jack": True, "break_hearts": False, "first_trick_points": True}


@pytest.mark.parametrize("options", [{}, EVERY_OPTION])
def test_tyro_takes_far_fewer_points_than_beginner(options):
    table = new_table("hearts", hands=24, target=1000, **options)
    play_out(table, tyro.decide, beginner.decide)
    scores = table.outcome.scores
    assert max(scores[0::2]) + 50 < min(scores[1::2])


@pytest.mark.parametrize("novice", [beginner, tyro])
def test_a_novice_throws_the_queen_at_the_first_chance(novice):
    prompt = position("2D 3D 4D 5D 6D 7H 8H AH 2S 3S 4S QS", "2C 3C 4C AC, 5C")
    assert novice.decide(prompt) == "play QS"


def test_tyro_passes_high_spades_and_high_hearts():
    prompt = position("2C 5C 9C KC 3D 8D 4H 6H AH 2S JS QS AS", to="left")
    assert tyro.decide(prompt) == "pass AH QS AS"


def test_tyro_ducks_as_high_as_it_can():
    prompt = position("5C 6C 3D 8D KD 4H 6H AH 2S JS QS AS", "2C 3C 4C AC, 9D")
    assert tyro.decide(prompt) == "play 8D"


def test_tyro_goes_up_for_the_jack_when_it_counts():
    hand, played = "5C 6C 3D 8D KD 4H 6H AH 2S JS QS AS", "2C 3C 4C AC, 9D JD"
    assert tyro.decide(position(hand, played, jack=True)) == "play KD"
    assert tyro.decide(position(hand, played)) == "play 8D"
