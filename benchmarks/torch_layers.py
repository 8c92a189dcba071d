"""PyTorch's side of `bench_layers`. Arguments: the seconds for each timing, and the layers as JSON."""

import ctypes
import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F


def build(case: dict[str, Any], layout: torch.memory_format) -> Callable[[], object]:
    """One forward and backward pass, with the gradients of the input and of every parameter."""

    def noise(*shape: int) -> torch.Tensor:
        value = torch.randn(shape)
        return value.contiguous(memory_format=layout) if len(shape) == 4 else value

    kind, window = case["kind"], (case["stride"], case["pad"])
    x, channels = noise(*case["input"]), case["input"][1]
    weight = noise(*case["weight"] or [channels])
    if kind == "affine":
        weight = weight.T.contiguous()
    bias = noise(weight.shape[1 if kind == "deconvolution" else 0])
    mean, variance = torch.zeros(channels), torch.ones(channels)
    layers: dict[str, Callable[[], torch.Tensor]] = {
        "affine": lambda: F.linear(x, weight, bias),
        "batch_normalization": lambda: F.batch_norm(x, mean, variance, weight, bias, training=True),
        "max_pooling": lambda: F.max_pool2d(x, case["kernel"], *window),
        "average_pooling": lambda: F.avg_pool2d(x, case["kernel"], *window),
        "deconvolution": lambda: F.conv_transpose2d(x, weight, bias, *window),
    }
    layer = layers.get(kind, lambda: F.conv2d(x, weight, bias, *window, groups=case["groups"]))
    leaves = [leaf.requires_grad_() for leaf in ([x] if kind.endswith("pooling") else [x, weight, bias])]
    seed = noise(*layer().shape)
    return lambda: torch.autograd.grad(layer(), leaves, seed)


def median_ms(step: Callable[[], object], seconds: float) -> float:
    step()
    times: list[float] = []
    while len(times) < 3 or sum(times) < seconds:
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e3


def main() -> None:
    if sys.platform == "linux":
        # glibc keeps freed memory, as nbla's pool does: M_TRIM_THRESHOLD and M_MMAP_MAX.
        libc = ctypes.CDLL(None)
        libc.mallopt(-1, 2**31 - 1)
        libc.mallopt(-4, 0)
    for case in json.loads(sys.argv[2]):
        layouts = [torch.contiguous_format, torch.channels_last]
        print(json.dumps({"ms": min(median_ms(build(case, layout), float(sys.argv[1])) for layout in layouts)}))


if __name__ == "__main__":
    main()
