"""The twin of the `unet` example."""

import gzip
import sys
import time
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


class Charbonnier(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor) -> Tensor:
        y = (x * x + 1e-3).sqrt()
        ctx.save_for_backward(x, y)
        return y

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Tensor:
        x, y = ctx.saved_tensors
        return gradients[0] * x / y


def block(inputs: int, maps: int) -> nn.Module:
    layers = [
        [nn.Conv2d(c, maps, 3, padding=1, bias=False), nn.BatchNorm2d(maps), nn.ReLU(True)] for c in (inputs, maps)
    ]
    return nn.Sequential(*layers[0], *layers[1])


class UNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down1, self.down2, self.middle = block(1, 16), block(16, 32), block(32, 64)
        self.grow2, self.up2 = nn.ConvTranspose2d(64, 32, 2, 2), block(64, 32)
        self.grow1, self.up1 = nn.ConvTranspose2d(32, 16, 2, 2), block(32, 16)
        self.output = nn.Conv2d(16, 1, 1)

    def forward(self, x: Tensor) -> Tensor:
        a = self.down1(x)
        b = self.down2(functional.max_pool2d(a, 2))
        h = self.middle(functional.max_pool2d(b, 2))
        h = self.up2(torch.cat([self.grow2(h), b], 1))
        return self.output(self.up1(torch.cat([self.grow1(h), a], 1)))


def images(name: str) -> Tensor:
    with gzip.open(f"{sys.argv[1]}/{name}-images-idx3-ubyte.gz") as file:
        return torch.frombuffer(bytearray(file.read()), dtype=torch.uint8, offset=16).view(-1, 1, 28, 28) / 255


train, test, net = images("train"), images("t10k"), UNet().to(memory_format=torch.channels_last)
solver, start = torch.optim.Adam(net.parameters(), 2e-3, fused=True), time.perf_counter()
for indices in torch.randperm(len(train)).split(64)[:200]:
    x = train[indices]
    solver.zero_grad()
    Charbonnier.apply(net(x + 0.3 * torch.randn_like(x)) - x).mean().backward()
    solver.step()
print(f"{(time.perf_counter() - start) / 200 * 1e3:.2f} ms per step")
net.eval()
with torch.no_grad():
    error = sum(functional.mse_loss(net(x + 0.3 * torch.randn_like(x)), x).item() for x in test.split(250)) / 40
print(f"squared error {error:.4f}, from 0.09")
