"""Plays cribbage with the policy.pt that train.py wrote in the current folder."""

import torch

from parlour import envs

net = torch.load("policy.pt", weights_only=False)


def policy(observation, mask):
    scores = net(torch.from_numpy(observation))[1:]
    return scores.masked_fill(~torch.from_numpy(mask), -1e9).argmax()


decide = envs.as_bot("cribbage", policy)
