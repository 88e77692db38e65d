from collections import Counter
from hashlib import shake_256

from parlour_engine.chance import Chance
from parlour_protocol.cards import PACK


def words(material, count):
    output = shake_256(material).digest(4 * count)
    return [int.from_bytes(output[at : at + 4]) for at in range(0, len(output), 4)]


def test_a_stream_is_shake_256_of_the_seed_the_salts_and_the_name():
    stream = Chance("é", ["", "ab"]).stream("x")
    material = b"\0\0\0\2\xc3\xa9" + b"\0\0\0\0" + b"\0\0\0\2ab" + b"\0\0\0\1x"
    assert [stream.below(2**32) for _ in range(500)] == words(material, 500)


def test_a_number_that_would_bias_the_draw_is_drawn_again():
    stream, bound = Chance("s").stream("x"), 2**31 + 1
    unbiased = [word for word in words(b"\0\0\0\1s\0\0\0\1x", 40) if word < bound]
    assert [stream.below(bound) for _ in unbiased] == unbiased


def test_every_order_of_a_shuffle_is_about_as_likely():
    stream = Chance("s").stream("x")
    orders = Counter("".join(stream.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_the_seed_supplies_what_a_stacked_deck_leaves_out():
    chance = Chance("s")
    deck = chance.deck(1, [["QS", "2C"]])
    assert deck[:2] == ["QS", "2C"]
    assert sorted(deck) == sorted(PACK)
    assert chance.deck(2, [["QS", "2C"]]) == chance.deck(2) != chance.deck(1)
