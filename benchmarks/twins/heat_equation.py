"""The twin of the `heat_equation` example."""

import time
from math import pi

import torch
from torch import Tensor, nn

DIFFUSION, POINTS, STEPS = 0.1, 1024, 2000
hidden = [layer for inputs in (2, 64, 64, 64) for layer in (nn.Linear(inputs, 64), nn.Tanh())]
net = nn.Sequential(*hidden, nn.Linear(64, 1))


def temperature(x: Tensor, t: Tensor) -> Tensor:
    return net(torch.cat([x, t], 1))


solver, start = torch.optim.Adam(net.parameters(), 3e-3, fused=True), time.perf_counter()
schedule = torch.optim.lr_scheduler.CosineAnnealingLR(solver, STEPS)
for _ in range(STEPS):
    x, t = torch.rand(POINTS, 1, requires_grad=True), torch.rand(POINTS, 1, requires_grad=True)
    u_x, u_t = torch.autograd.grad(temperature(x, t).sum(), [x, t], create_graph=True)
    (u_xx,) = torch.autograd.grad(u_x.sum(), x, create_graph=True)
    s = torch.rand(128, 1)
    initial = temperature(s, torch.zeros_like(s)) - (pi * s).sin()
    ends = temperature(torch.rand_like(s).round(), s)
    loss = (u_t - DIFFUSION * u_xx).square().mean() + initial.square().mean() + ends.square().mean()
    solver.zero_grad()
    loss.backward(inputs=list(net.parameters()))
    solver.step()
    schedule.step()
print(f"{(time.perf_counter() - start) / STEPS * 1e3:.2f} ms per step")
x, t = torch.rand(10_000, 1), torch.rand(10_000, 1)
exact = (pi * x).sin() * (-DIFFUSION * pi * pi * t).exp()
print(f"largest error {(temperature(x, t) - exact).abs().max().item():.4f}")
