"""Learns cribbage by self-play, with PyTorch, and writes policy.pt. It takes about a minute.

python train.py [ROUNDS]
"""

import sys
import time

import torch
from torch import nn

from parlour import envs

# A round has this many updates, each from this many steps of this many games.
UPDATES, STEPS, GAMES = 100, 32, 128
# A deal has about thirteen actions, and a choice matters little once its deal is over.
DISCOUNT, TD_LAMBDA = 0.95, 0.8


def evaluate(net, observation, mask):
    """A score for each action, and the lead that the seat to move expects to gain."""
    output = net(torch.from_numpy(observation))
    return output[..., 1:].masked_fill(~torch.from_numpy(mask), -1e9), output[..., 0]


def play_and_learn(net, optimiser, env, now):
    """Plays some steps of every game, and makes one actor-critic update."""
    history = []
    for _ in range(STEPS):
        scores, value = evaluate(net, now.observation, now.mask)
        choice = torch.distributions.Categorical(logits=scores, validate_args=False)
        action = choice.sample()
        side = torch.from_numpy(1 - 2 * now.seat)  # 1 for seat 0, and -1 for seat 1.
        now = env.step(action.numpy())
        history.append((choice.log_prob(action), choice.entropy(), value, side, now))
    ahead = evaluate(net, now.observation, now.mask)[1].detach() * torch.tensor(1 - 2 * now.seat)
    loss = 0
    for log_chance, entropy, value, side, after in reversed(history):
        gain = torch.from_numpy(after.reward[:, 0] - after.reward[:, 1]) / 4
        result = gain + DISCOUNT * ahead * torch.from_numpy(~after.done)
        surprise = side * result - value
        loss += (surprise**2 / 4 - surprise.detach() * log_chance - 0.02 * entropy).mean()
        ahead = TD_LAMBDA * result + (1 - TD_LAMBDA) * side * value.detach()
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
    return now


def wins_against_beginner(net, games=100):
    env, wins = envs.single("cribbage", "beginner", reward="win"), 0
    for seed in range(games):
        (observation, _), over = env.reset(seed=seed), False
        while not over:
            action = evaluate(net, observation, env.action_masks())[0].argmax()
            observation, reward, over, _, _ = env.step(action)
        wins += reward
    return wins / games


def main(rounds=3):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    env = envs.batch("cribbage", GAMES)
    inputs, actions = env.encoding.size, len(env.encoding.actions)
    net = nn.Sequential(nn.Linear(inputs, 128), nn.ReLU(), nn.Linear(128, 1 + actions))
    optimiser, now = torch.optim.Adam(net.parameters(), lr=0.005), env.reset()
    print("decisions  CPU seconds  wins against beginner")
    for done in range(rounds + 1):
        for _ in range(UPDATES if done else 0):
            now = play_and_learn(net, optimiser, env, now)
        wins, seconds = wins_against_beginner(net), time.process_time()
        print(f"{done * UPDATES * STEPS * GAMES:9,}  {seconds:11.0f}  {wins:21.0%}", flush=True)
    torch.save(net, "policy.pt")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
