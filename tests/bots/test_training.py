"""Each training script, run for a few steps, writes a file that its bot can load."""

from itertools import islice

import attrs
import numpy as np

from bots.training import cribbage_tables, hearts_policy, pairs_value_network
from parlour_bots.cribbage.learned_tables import load_tables
from parlour_bots.hearts.policy import weights_for
from parlour_bots.pairs.expert import load_weights


def assert_same_form(trained, shipped):
    assert (trained.shape, trained.dtype) == (shipped.shape, shipped.dtype)
    assert np.isfinite(trained).all()
    assert trained.any()


def test_hearts_training_writes_a_policy_for_the_plain_game_and_one_for_the_jack(tmp_path):
    file = tmp_path / "policy.npz"
    phases = hearts_policy.PLAIN, hearts_policy.WITH_THE_JACK
    hearts_policy.train([phase._replace(deals=5 * hearts_policy.BATCH) for phase in phases], file)
    for jack in False, True:
        assert_same_form(weights_for(jack, file), weights_for(jack))
    assert not np.array_equal(weights_for(False, file), weights_for(True, file))


def test_pairs_training_writes_a_network_that_more_games_change(tmp_path, monkeypatch):
    def trained(games):
        file = tmp_path / f"{games}.npy"
        monkeypatch.setattr("sys.argv", ["train", "--games", str(games), "--out", str(file)])
        pairs_value_network.main()
        return load_weights(file)

    weights = trained(80)
    assert_same_form(weights, load_weights())
    assert not np.array_equal(weights, trained(0))


def test_cribbage_training_writes_every_table(tmp_path, monkeypatch):
    # Searching the leads and replies of all 1,820 hands would take a minute.
    every_hand = cribbage_tables.opposing_hands
    monkeypatch.setattr(
        cribbage_tables,
        "opposing_hands",
        lambda learned, role: islice(every_hand(learned, role), 5),
    )
    file = tmp_path / "tables.npz"
    cribbage_tables.train([1, 1], file)
    trained = attrs.asdict(load_tables(file))
    for name, shipped in attrs.asdict(load_tables()).items():
        assert_same_form(trained[name], shipped)
