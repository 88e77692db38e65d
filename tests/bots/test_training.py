"""Each training script, run for a few steps, writes a file that its bot can load."""

from importlib import import_module
from itertools import islice, repeat
from pathlib import Path

import attrs
import numpy as np
import pytest

from bots.training import cribbage_tables, pairs_value_network
from parlour_bots.cribbage.learned_tables import load_tables
from parlour_bots.hearts.hand_inference import inference_weights
from parlour_bots.hearts.networks import load_floats
from parlour_bots.hearts.policy import WEIGHTS_FILE, weights_for
from parlour_bots.pairs.expert import load_weights

pytestmark = pytest.mark.slow


def assert_same_form(trained, shipped):
    assert (trained.shape, trained.dtype) == (shipped.shape, shipped.dtype)
    assert np.isfinite(trained).all()
    assert trained.any()


@pytest.fixture
def hearts_policy(monkeypatch):
    monkeypatch.syspath_prepend(Path(cribbage_tables.__file__).parent)
    return import_module("hearts_policy")


def test_hearts_training_learns_from_nothing(hearts_policy, monkeypatch):
    monkeypatch.setattr(hearts_policy, "WARM_UP", 1)
    training = hearts_policy.Training(hearts_policy.FROM_NOTHING, False, None, None)
    untrained, table = training.policy.weights.copy(), hearts_policy.Table(hearts_policy.GAMES)
    for _ in range(10):
        training.step(table)
    lead, margin = hearts_policy.lead_over(training.policy.weights, untrained, False, rounds=1)
    assert lead > 1 + margin


def test_hearts_training_resumes_to_the_same_weights(hearts_policy, tmp_path, monkeypatch):
    def trained(name, *flags):
        flags = "--jack", "--start", WEIGHTS_FILE, "--steps", 2, "--out", tmp_path / name, *flags
        monkeypatch.setattr("sys.argv", ["train", *map(str, flags)])
        hearts_policy.main()
        return [weights_for(jack, tmp_path / name) for jack in (False, True)]

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(hearts_policy, "WARM_UP", 1)
    monkeypatch.setattr(hearts_policy, "STEPS_PER_REPORT", 1)
    monkeypatch.setattr(hearts_policy, "lead_over", interrupt)
    with pytest.raises(KeyboardInterrupt):
        trained("never.npz", "--checkpoint", tmp_path / "checkpoint")
    monkeypatch.setattr(hearts_policy, "lead_over", lambda *_: (0, 0))
    plain, jack = trained("resumed.npz", "--checkpoint", tmp_path / "checkpoint")
    assert np.array_equal(jack, trained("straight.npz")[1])
    assert_same_form(jack, weights_for(True))
    assert np.allclose(plain, weights_for(False), atol=1e-5)
    assert not np.allclose(jack, weights_for(True), atol=1e-5)


def test_hearts_inference_learns_from_nothing(hearts_policy, tmp_path, monkeypatch):
    hearts_inference = import_module("hearts_inference")
    monkeypatch.setattr(hearts_inference, "WARM_UP", 1)
    monkeypatch.setattr("sys.argv", ["train", "--steps", "10", "--out", str(tmp_path / "new.npz")])
    hearts_inference.main()
    trained = load_floats(tmp_path / "new.npz", "weights")
    assert_same_form(trained, inference_weights())

    def loss(weights):
        judge = hearts_inference.Training(WEIGHTS_FILE, steps=1)
        judge.network.weights[:], judge.rates = weights, repeat(0)
        return judge.step()

    assert loss(inference_weights()) < loss(trained) < loss(0) - 0.2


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
