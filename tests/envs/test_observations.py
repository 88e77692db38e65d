"""What observations mean, and that they stay as they are for as long as their version does."""

from hashlib import sha256

import numpy as np
import pytest

from parlour import envs
from parlour_engine.games.cribbage.counting import RANK
from parlour_protocol.games.hearts import trick_winner
from tests.authored_games import example

# If one of these fails, users' trained policies would break. Give the encoding a new version.
DIGESTS = [
    ("hearts", "1", "88d8f6631287"),
    ("cribbage", "1", "966219813cbb"),
    ("pairs", "1", "0e55092868a8"),
    ("gambler", "1", "1c3ce31b6d1d"),
    ("chessguess", "1", "b763b8b3e2af"),
    (example("kuhn"), "1-7efd100c", "43f9e139bd61"),
]


def positions(name, steps, **options):
    """Yields the view of the seat to move, the seat, and its observation by field."""
    env = envs.aec(name, **options)
    env.reset(seed=1)
    for number in range(steps):
        if env.episode.done:
            return
        seen, seat = env.last()[0], env.episode.seat
        fields = {name: seen["observation"][place] for name, place in env.encoding.fields.items()}
        if not env.episode.decision.picked:
            yield env.episode.game.view(seat), seat, fields
        allowed = np.flatnonzero(seen["action_mask"])
        env.step(allowed[7 * number % len(allowed)])


@pytest.mark.parametrize(("name", "version", "digest"), DIGESTS)
def test_an_encoding_does_not_change_within_a_version(name, version, digest):
    encoding = envs.encoding(name)
    seen = [each.tolist() for *_, fields in positions(name, 100) for each in fields.values()]
    found = sha256(repr([encoding.actions, seen]).encode()).hexdigest()[:12]
    assert (encoding.version, found) == (version, digest)


def cards(name, field):
    return {envs.encoding(name).actions[index] for index in np.flatnonzero(field)}


def test_an_observation_of_hearts_says_what_the_view_says():
    for view, seat, fields in positions("hearts", 130, hands=4, target=50):
        order = [(seat + place) % 4 for place in range(4)]
        plays = [play for trick in (*view.tricks, view.trick) for play in trick]
        for name in "hand", "passed", "received":
            assert cards("hearts", fields[name]) == set(getattr(view, name))
        for other, played in zip(order, fields["played"].reshape(4, 52), strict=True):
            assert cards("hearts", played) == {card for by, card in plays if by == other}
        assert cards("hearts", fields["trick"]) == {card for _, card in view.trick}
        if view.trick:
            assert order[fields["winning_seat"].argmax()] == trick_winner(view.trick)
            best = 13 * fields["led"].argmax() + fields["winning_rank"].argmax()
            assert (
                envs.encoding("hearts").actions[best] == dict(view.trick)[trick_winner(view.trick)]
            )
        voids = {
            (order[place], "CDHS"[suit])
            for place, suit in np.argwhere(fields["voids"].reshape(4, 4))
        }
        tricks = (*view.tricks, view.trick)
        assert voids == {
            (by, t[0][1][1]) for t in tricks for by, card in t if card[1] != t[0][1][1]
        }
        assert ["hold", "left", "across", "right"][fields["direction"].argmax()] == view.direction
        assert fields["passing"] == (view.phase == "pass")
        assert fields["hearts_may_lead"] == view.hearts_broken
        assert fields["deal_share"] == view.deal / 4
        assert fields["takers"].tolist() == [view.points[other] > 0 for other in order]
        assert 26 * fields["points"] == pytest.approx([view.points[other] for other in order])
        assert 50 * fields["scores"] == pytest.approx([view.scores[other] for other in order])


def test_an_observation_of_cribbage_says_what_the_view_says():
    for view, seat, fields in positions("cribbage", 60, muggins=True):
        assert cards("cribbage", fields["hand"]) == set(view.hand)
        assert cards("cribbage", fields["discarded"]) == set(view.discarded)
        assert cards("cribbage", fields["starter"]) == {view.starter} - {None}
        assert cards("cribbage", fields["showing"]) == set(
            view.showing.cards if view.showing else ()
        )
        theirs = {card for by, card in view.played if by != seat} - {"go"}
        assert cards("cribbage", fields["played"][52:]) == theirs
        ranks = [RANK[card] - 1 for card in view.hand]
        assert (fields["hand_ranks"] == np.bincount(ranks, minlength=13)).all()
        pile = np.nonzero(fields["pile"].reshape(8, 13))[1] + 1
        assert pile.tolist() == [RANK[card] for _, card in reversed(view.pile)]
        assert fields["count"].argmax() == view.count
        assert fields["dealer"] == (view.dealer == seat)
        assert 121 * fields["scores"] == pytest.approx([view.scores[seat], view.scores[1 - seat]])
