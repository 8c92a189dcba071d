"""The cases of `bench_functions`, and PyTorch's side of it. Arguments: the seconds for each timing, then any names.

Each line that it prints describes one call, for nbla to repeat, and gives PyTorch's time for it.
"""

import ctypes
import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import torch
import torch.nn.functional as F

# The shape, and what the values are: `normal`, `unit` (within 0.1 to 0.9), `small` (within 1/16 of zero), `mask`,
# `sorted`, `definite`, or a number that indices stay below. Indices, masks and sorted values get no gradient.
Input = tuple[list[int], str | int]
Case = tuple[str, list[Input], dict[str, Any], Callable[..., Any]]


def elementwise(side: int) -> Iterator[Case]:
    x: Input = ([side, side], "normal")
    unit: Input = ([side, side], "unit")
    mask: Input = ([side, side], "mask")
    for name in [
        "abs",
        "exp",
        "sin",
        "cos",
        "tan",
        "sinh",
        "cosh",
        "atan",
        "asinh",
        "erf",
        "square",
        "sigmoid",
        "tanh",
        "isnan",
        "isinf",
        "logical_not",
    ]:
        yield name, [x], {}, getattr(torch, name)
    for name in ["sign", "round", "ceil", "floor"]:
        yield name, [x], {}, getattr(torch, name)
    for name in ["log", "sqrt", "asin", "acos", "atanh"]:
        yield name, [unit], {}, getattr(torch, name)
    for name in ["relu", "relu6", "leaky_relu", "elu", "selu", "mish", "softplus", "softsign"]:
        yield name, [x], {}, getattr(F, name)
    for name in ["hard_sigmoid", "hard_tanh", "log_sigmoid", "tanh_shrink"]:
        yield name, [x], {}, getattr(F, name.replace("_", ""))
    yield "swish", [x], {}, F.silu
    yield "sinc", [x], {}, torch.sinc
    yield "gelu", [x], {}, lambda x: F.gelu(x, approximate="tanh")
    yield "gelu_exact", [x], {}, F.gelu
    yield "prelu", [x, ([side], "unit")], {}, F.prelu
    yield "clamp", [x], {"min": -1, "max": 1}, lambda x: x.clamp(-1, 1)
    yield "reset_nan", [x], {}, torch.nan_to_num
    for name in ["add", "sub", "mul", "div", "pow", "maximum", "minimum"]:
        yield f"{name}2", [unit, unit], {}, getattr(torch, name)
    for name in ["add", "mul", "pow"]:
        yield f"{name}_scalar", [unit], {"val": 1.3}, lambda x, name=name: getattr(torch, name)(x, 1.3)
    yield "r_sub_scalar", [x], {"val": 1.3}, lambda x: 1.3 - x
    yield "r_div_scalar", [unit], {"val": 1.3}, lambda x: 1.3 / x
    yield "r_pow_scalar", [x], {"val": 1.3}, lambda x: 1.3**x
    yield "maximum_scalar", [x], {"val": 0.3}, lambda x: x.clamp(min=0.3)
    yield "atan2", [x, x], {}, torch.atan2
    yield "mod2", [x, unit], {}, lambda a, b: torch.fmod(a.detach(), b.detach())
    yield "bit_shift", [([side, side], 99), ([side, side], 9)], {}, torch.bitwise_left_shift
    for name, compare in {"equal": torch.eq, "less": torch.lt, "greater_equal": torch.ge}.items():
        yield name, [x, x], {}, compare
        yield f"{name}_scalar", [x], {"val": 0.3}, lambda x, compare=compare: compare(x, 0.3)
    for name in ["logical_and", "logical_or", "logical_xor"]:
        yield name, [mask, mask], {}, getattr(torch, name)
    yield "where", [mask, x, x], {}, lambda mask, a, b: torch.where(mask != 0, a, b)
    yield "bool_fill", [x, mask], {}, lambda x, mask: x.masked_fill(mask != 0, 0)
    yield "cast", [x], {"dtype": "f64"}, torch.Tensor.double
    for name, loss in {"squared_error": F.mse_loss, "absolute_error": F.l1_loss, "huber_loss": F.huber_loss}.items():
        yield name, [x, x], {}, lambda a, b, loss=loss: loss(a, b, reduction="none")
    yield "binary_cross_entropy", [unit, mask], {}, lambda x, t: F.binary_cross_entropy(x, t, reduction="none")
    logits = F.binary_cross_entropy_with_logits
    yield "sigmoid_cross_entropy", [x, mask], {}, lambda x, t: logits(x, t, reduction="none")


def along_axes(side: int) -> Iterator[Case]:
    x: Input = ([side, side], "normal")
    labels: Input = ([side], side)
    for axis in (0, 1):
        for name in ["sum", "mean", "var", "prod"]:
            yield name, [x], {"axes": [axis]}, lambda x, name=name, axis=axis: getattr(torch, name)(x, axis)
        yield "max", [x], {"axes": [axis]}, lambda x, axis=axis: x.max(axis).values
        yield "norm", [x], {"axes": [axis]}, lambda x, axis=axis: torch.linalg.vector_norm(x, dim=axis)
        for name in ["argmax", "cumsum", "cumprod", "softmax", "log_softmax"]:
            yield name, [x], {"axis": axis}, lambda x, name=name, axis=axis: getattr(torch, name)(x, axis)
        yield "gather", [x, labels], {"axis": axis}, lambda x, i, axis=axis: x.index_select(axis, i)
        yield "concatenate", [x, x], {"axis": axis}, lambda *x, axis=axis: torch.cat(x, axis)
        yield "stack", [x, x], {"axis": axis}, lambda *x, axis=axis: torch.stack(x, axis)
    yield "softmax_cross_entropy", [x, labels], {}, lambda x, t: F.cross_entropy(x, t, reduction="none")
    yield "sort", [x], {}, lambda x: x.sort(stable=True).values
    yield "top_k_data", [x], {"k": 5}, lambda x: x.topk(5).values
    yield "searchsorted", [([side, side], "sorted"), x], {}, lambda a, b: torch.searchsorted(a, b.detach())
    yield "unique", [([side, side], 1000)], {}, torch.unique


def rearranging(side: int) -> Iterator[Case]:
    x: Input = ([side, side], "normal")
    labels: Input = ([side], side)
    indices: Input = ([side, side], side)
    mask: Input = ([side, side], "mask")
    yield "reshape", [x], {"shape": [-1]}, lambda x: x.reshape(-1)
    yield "transpose", [x], {"axes": [1, 0]}, torch.t
    yield "slice", [x], {"start": [1, 1], "step": [1, 2]}, lambda x: x[1:, 1::2]
    yield "flip", [x], {}, lambda x: x.flip(-1)
    yield "broadcast", [([side, 1], "normal")], {"shape": [side, side]}, lambda x: x.expand(side, side)
    yield "tile", [([side // 2] * 2, "normal")], {"reps": [2, 2]}, lambda x: x.tile(2, 2)
    yield "trilu", [x], {}, torch.triu
    yield "matrix_diag", [([side], "normal")], {}, torch.diag_embed
    yield "matrix_diag_part", [x], {}, torch.diagonal
    yield "one_hot", [labels], {"shape": [side]}, lambda t: F.one_hot(t, side)
    yield "embed", [labels, x], {}, F.embedding
    yield "take_along_axis", [x, indices], {}, lambda x, i: x.gather(1, i)
    yield "scatter_add", [x, indices, x], {"axis": 1}, lambda x, i, y: x.scatter_add(1, i, y)
    yield "gather_nd", [x, ([2, side * side], side)], {}, lambda x, i: x[i[0], i[1]]
    yield "bool_gather", [x, mask], {}, lambda x, mask: x[mask != 0]
    yield "nonzero", [mask], {}, torch.nonzero
    yield "arange", [], {"start": 0, "stop": side * side}, lambda: torch.arange(float(side * side))
    yield "linspace", [], {"start": 0, "stop": 1, "num": side * side}, lambda: torch.linspace(0, 1, side * side)
    yield "dropout", [x], {}, F.dropout
    yield "rand", [], {"shape": [side, side]}, lambda: torch.rand(side, side)
    yield "randn", [], {"shape": [side, side]}, lambda: torch.randn(side, side)
    yield "randint", [], {"high": 10, "shape": [side, side]}, lambda: torch.randint(10, (side, side))


def images(batch: int, channels: int, side: int) -> Iterator[Case]:
    x: Input = ([batch, channels, side, side], "normal")
    half: Input = ([batch, channels, side // 2, side // 2], "normal")
    kernel: Input = ([channels, channels, 3, 3], "normal")
    for mode, theirs in {"constant": "constant", "reflect": "reflect", "repeat": "replicate"}.items():
        yield "pad", [x], {"pad_width": [2] * 4, "mode": mode}, lambda x, mode=theirs: F.pad(x, [2] * 4, mode)
    for mode, theirs in {"nearest": "nearest", "linear": "bilinear"}.items():
        resize = {"output_size": [side, side], "mode": mode, "align_corners": False, "half_pixel": mode == "linear"}
        yield "interpolate", [half], resize, lambda x, mode=theirs: F.interpolate(x, [side, side], mode=mode)
    yield "unpooling", [half], {"kernel": [2, 2]}, lambda x: F.interpolate(x, scale_factor=2)
    grid: Input = ([batch, side, side, 2], "unit")
    yield "warp_by_grid", [x, grid], {}, lambda x, grid: F.grid_sample(x, grid, align_corners=False)
    maps = batch * channels // 2
    size = [maps, 1, side, side]
    yield "affine_grid", [([maps, 2, 3], "normal")], {"size": size[2:]}, lambda t: F.affine_grid(t, size, False)
    yield "global_average_pooling", [x], {}, lambda x: F.adaptive_avg_pool2d(x, 1)
    yield "max_pooling", [x], {"kernel": [2, 2]}, lambda x: F.max_pool2d(x, 2)
    yield "average_pooling", [x], {"kernel": [2, 2]}, lambda x: F.avg_pool2d(x, 2)
    yield "convolution", [x, kernel], {}, F.conv2d
    yield "deconvolution", [x, kernel], {}, F.conv_transpose2d
    own: Input = ([channels, 3, 3], "normal")
    yield "depthwise_convolution", [x, own], {}, lambda x, w: F.conv2d(x, w[:, None], groups=channels)
    yield "affine", [x, ([channels * side * side, 16], "normal")], {}, lambda x, w: x.flatten(1) @ w
    yield "batch_matmul", [x, x], {}, torch.matmul
    yield "einsum", [x, x], {"equation": "bhid,bhjd->bhij"}, lambda a, b: torch.einsum("bhid,bhjd->bhij", a, b)
    yield "batch_normalization", [x], {}, lambda x: F.batch_norm(x, None, None, training=True)
    yield "layer_normalization", [x], {"batch_axis": [0, 1, 2]}, lambda x: F.layer_norm(x, [side])
    yield "group_normalization", [x], {"num_groups": 2}, lambda x: F.group_norm(x, 2)
    yield "instance_normalization", [x], {}, F.instance_norm
    matrices: Input = ([batch * channels, side, side], "definite")
    yield "batch_inv", [matrices], {}, torch.linalg.inv
    yield "batch_logdet", [matrices], {}, torch.logdet
    yield "batch_cholesky", [matrices], {}, torch.linalg.cholesky
    pairs: Input = ([batch * channels, side * side // 2, 2], "normal")
    yield "fft", [pairs], {"signal_ndim": 1}, lambda x: torch.view_as_real(torch.fft.fft(torch.view_as_complex(x)))


def recurrent(name: str, x: torch.Tensor, *rest: torch.Tensor) -> torch.Tensor:
    """One layer with no bias, from NNabla's joined weights."""
    *state, joined = rest
    weights = [part.contiguous() for part in joined.flatten(0, -2).chunk(2, 1)]
    layer = getattr(torch, "rnn_tanh" if name == "rnn" else name)
    return layer(x, state if name == "lstm" else state[0], weights, False, 1, 0.0, True, False, False)[0]


def sequences(batch: int, steps: int, width: int) -> Iterator[Case]:
    x: Input = ([steps, batch, width], "normal")
    h: Input = ([1, 1, batch, width], "normal")
    for name, state, gates in [("rnn", [h], []), ("gru", [h], [3]), ("lstm", [h, h], [4])]:

        def call(x: torch.Tensor, *rest: torch.Tensor, name: str = name) -> torch.Tensor:
            return recurrent(name, x, *(state[0] for state in rest[:-1]), rest[-1])

        yield name, [x, *state, ([1, *gates, width, 2 * width], "small")], {}, call
    heads: Input = ([batch, 4, steps, width // 4], "normal")
    yield "scaled_dot_product_attention", [heads] * 3, {}, F.scaled_dot_product_attention
    yield "rms_normalization", [x], {}, lambda x: F.rms_norm(x, [width])
    yield "norm_normalization", [x], {"axes": [2]}, lambda x: F.normalize(x, dim=2)
    yield "batch_det", [([steps * batch * width // 64, 8, 8], "definite")], {}, torch.linalg.det
    pairs: Input = ([steps * batch, width // 2, 2], "normal")
    yield "ifft", [pairs], {"signal_ndim": 1}, lambda x: torch.view_as_real(torch.fft.ifft(torch.view_as_complex(x)))
    window, sizes = torch.hann_window(64), {"window_size": 64, "stride": 32, "fft_size": 64}
    signals: Input = ([batch, steps * width], "normal")
    yield "stft", [signals], sizes, lambda x: torch.stft(x, 64, 32, window=window, return_complex=True).real


def tensor(shape: list[int], kind: str | int) -> torch.Tensor:
    if isinstance(kind, int):
        return torch.randint(kind, shape)
    unit = torch.rand(shape)
    if kind == "small":
        return ((unit - 0.5) / 8).requires_grad_()
    if kind in ("mask", "sorted"):
        return unit.round() if kind == "mask" else torch.randn(shape).sort().values
    if kind == "definite":
        return (unit @ unit.mT + torch.eye(shape[-1])).requires_grad_()
    return (unit * 0.8 + 0.1 if kind == "unit" else torch.randn(shape)).requires_grad_()


def median_ms(function: Callable[..., Any], inputs: list[torch.Tensor], seconds: float) -> float:
    """Forward, and backward where there is one."""
    leaves, output = [x for x in inputs if x.requires_grad], function(*inputs)
    seed = torch.randn(output.shape, dtype=output.dtype) if output.requires_grad else None
    times: list[float] = []
    while len(times) < 3 or sum(times) < seconds:
        start = time.perf_counter()
        output = function(*inputs)
        if seed is not None:
            torch.autograd.grad(output, leaves, seed)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e3


def main() -> None:
    if sys.platform == "linux":
        # glibc keeps freed memory, as nbla's pool does: M_TRIM_THRESHOLD and M_MMAP_MAX.
        libc = ctypes.CDLL(None)
        libc.mallopt(-1, 2**31 - 1)
        libc.mallopt(-4, 0)
    seconds, names = float(sys.argv[1]), sys.argv[2:]
    for size, side, picture in [("small", 32, (1, 4, 16)), ("large", 2048, (16, 64, 64))]:
        cases = [*elementwise(side), *along_axes(side), *rearranging(side), *images(*picture)]
        cases += sequences(*((4, 8, 32) if size == "small" else (128, 128, 256)))
        for name, inputs, arguments, function in cases:
            if not names or name in names:
                ms = median_ms(function, [tensor(*given) for given in inputs], seconds)
                print(json.dumps({"function": name, "size": size, "inputs": inputs, "arguments": arguments, "ms": ms}))


if __name__ == "__main__":
    main()
