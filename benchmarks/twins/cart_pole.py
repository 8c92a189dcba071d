"""The twin of the `cart_pole` example."""

import math
import time

import torch
from torch import nn


def advance(state: list[float], force: float) -> list[float]:
    _, speed, angle, spin = state
    push = (force + 0.05 * spin * spin * math.sin(angle)) / 1.1
    turn = (9.8 * math.sin(angle) - math.cos(angle) * push) / (2 / 3 - math.cos(angle) ** 2 / 22)
    rates = [speed, push - turn * math.cos(angle) / 22, spin, turn]
    return [value + 0.02 * rate for value, rate in zip(state, rates, strict=True)]


policy = nn.Sequential(nn.Linear(4, 128), nn.ReLU(), nn.Linear(128, 2))
solver, start = torch.optim.Adam(policy.parameters(), 5e-3, fused=True), time.perf_counter()
lengths = []
for _ in range(400):
    state = (0.1 * torch.rand(4) - 0.05).tolist()
    chosen: list[torch.Tensor] = []
    while len(chosen) < 500 and abs(state[0]) < 2.4 and abs(state[2]) < 0.21:
        log_p = policy(torch.tensor([state])).log_softmax(1)[0]
        action = int(torch.multinomial(log_p.exp(), 1).item())
        chosen.append(log_p[action])
        state = advance(state, 10.0 if action == 1 else -10.0)
    returns = (0.99 ** torch.arange(len(chosen))).cumsum(0).flip(0)
    advantage = (returns - returns.mean()) / returns.std()
    solver.zero_grad()
    (-torch.stack(chosen) * advantage).sum().backward()
    solver.step()
    lengths.append(len(chosen))
print(f"{(time.perf_counter() - start) / sum(lengths) * 1e3:.4f} ms per step")
print(f"the last 50 episodes lasted {sum(lengths[-50:]) / 50} steps on average")
