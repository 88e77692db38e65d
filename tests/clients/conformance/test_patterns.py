import pytest

from parlour_clients.conformance.checks import Failed
from parlour_clients.conformance.patterns import AnyOrder, Each, Exactly, expect, fits, one_of


@pytest.mark.parametrize(
    ("value", "pattern"),
    [
        ({"a": 1, "unknown": 2}, {"a": 1}),
        ({}, {"a": None}),
        (3.0, 3),
        ([2, 1, 1], AnyOrder([1, 1, 2])),
        ({"x": 1, "y": 2}, Each(int, dict)),
        (None, one_of(str, None)),
    ],
)
def test_what_the_protocol_allows_fits(value, pattern):
    assert fits(value, pattern)


@pytest.mark.parametrize(
    ("value", "pattern"),
    [
        (True, 1),
        (0, False),
        (True, int),
        ("1", 1),
        (None, {}),
        ([1, 2], [1]),
        ([2, 1], [1, 2]),
        ([1, 2, 2], AnyOrder([1, 1, 2])),
        ({"a": 1, "b": 2}, Exactly(a=1)),
        ("ab", Each(str)),
    ],
)
def test_a_near_miss_does_not(value, pattern):
    assert not fits(value, pattern)


def test_a_failure_names_the_first_place_that_differs():
    with pytest.raises(Failed) as caught:
        expect({"view": {"hand": ["2C", "5D"]}}, {"view": {"hand": [str, "6D"]}}, "the prompt")
    assert (
        caught.value.problem == 'Expected `view.hand[1]` of the prompt to be "6D", but it is "5D".'
    )
    assert caught.value.expected == '{"view":{"hand":[<a string>,"6D"]}}'
