"""Compares ResNet-18 with PyTorch and ONNX Runtime: the logits, inference, and a fine-tuning step at 224 pixels.

    cargo build --release --example resnet18_speed
    OMP_PROC_BIND=true python benchmarks/torch_resnet18.py WEIGHTS

WEIGHTS is the `model.safetensors` of timm/resnet18.a1_in1k. It needs torch, safetensors and onnxruntime.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import onnxruntime
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

Weights = dict[str, Tensor]


def resnet18(x: Tensor, weights: Weights, training: bool) -> Tensor:
    def layer(x: Tensor, convolution: str, norm: str, stride: int) -> Tensor:
        kernel = weights[f"{convolution}.weight"]
        h = functional.conv2d(x, kernel, stride=stride, padding=kernel.shape[-1] // 2)
        mean, variance, gamma, beta = (
            weights[f"{norm}.{name}"] for name in ["running_mean", "running_var", "weight", "bias"]
        )
        return functional.batch_norm(h, mean, variance, gamma, beta, training)

    h = functional.max_pool2d(layer(x, "conv1", "bn1", 2).relu_(), 3, 2, 1)
    for name in [f"layer{stage}.{block}" for stage in range(1, 5) for block in range(2)]:
        stride = 2 if f"{name}.downsample.0.weight" in weights else 1
        shortcut = layer(h, f"{name}.downsample.0", f"{name}.downsample.1", 2) if stride == 2 else h
        h = layer(h, f"{name}.conv1", f"{name}.bn1", stride).relu_()
        h = layer(h, f"{name}.conv2", f"{name}.bn2", 1).add_(shortcut).relu_()
    return functional.linear(h.mean((2, 3)), weights["fc.weight"], weights["fc.bias"])


class Torch:
    def __init__(self, path: Path, x: Tensor, layout: torch.memory_format) -> None:
        self.x = x.contiguous(memory_format=layout)
        self.weights = {
            name: value.clone(memory_format=layout) if value.dim() == 4 else value.clone()
            for name, value in load_file(path).items()
        }
        trained = [value.requires_grad_() for name, value in self.weights.items() if name.endswith(("weight", "bias"))]
        self.solver = torch.optim.AdamW(trained, lr=1e-5, fused=True)

    def infer(self, batch: int) -> Tensor:
        with torch.no_grad():
            return resnet18(self.x[:batch], self.weights, False)

    def train(self, batch: int) -> None:
        self.solver.zero_grad()
        loss = functional.cross_entropy(resnet18(self.x[:batch], self.weights, True), torch.arange(batch))
        torch.autograd.backward(loss)
        self.solver.step()


def timed(run: Callable[[], object]) -> Callable[[], float]:
    def seconds() -> float:
        start = time.perf_counter()
        run()
        return time.perf_counter() - start

    return seconds


def report(title: str, runs: int, cases: dict[str, Callable[[], float]]) -> None:
    """Prints the median of each case, after runs that warm it up and let the last one's threads go to sleep."""
    medians = {name: statistics.median([case() for _ in range(runs + 2)][2:]) for name, case in cases.items()}
    print(f"{title}: " + ", ".join(f"{name} {1000 * seconds:.1f} ms" for name, seconds in medians.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--binary", default="target/release/examples/resnet18_speed")
    options = parser.parse_args()
    threads = torch.get_num_threads()
    x = torch.randn(16, 3, 224, 224, generator=torch.Generator().manual_seed(0))
    peers = {
        "PyTorch": Torch(options.weights, x, torch.contiguous_format),
        "PyTorch channels last": Torch(options.weights, x, torch.channels_last),
    }
    # OpenMP has bound this thread to one core, which nbla's process and ONNX Runtime's threads must not inherit.
    bound = os.sched_getaffinity(0)
    os.sched_setaffinity(0, os.sched_getaffinity(os.getppid()))
    with tempfile.TemporaryDirectory() as folder:
        save_file({"x": x}, f"{folder}/x.safetensors")
        command = [options.binary, options.weights, folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

            def ask(line: str) -> float:
                assert process.stdin and process.stdout
                print(line, file=process.stdin, flush=True)
                return float(process.stdout.readline())

            ask("static 1")
            settings = onnxruntime.SessionOptions()
            settings.intra_op_num_threads = threads
            session = onnxruntime.InferenceSession(f"{folder}/model.onnx", settings)
            os.sched_setaffinity(0, bound)
            expected = peers["PyTorch"].infer(16)
            exported = torch.from_numpy(session.run(None, {"x": x.numpy()})[0])
            for name, logits in [("nbla", load_file(f"{folder}/y.safetensors")["y"]), ("its ONNX export", exported)]:
                difference = (logits - expected).abs().max().item()
                print(f"The logits of {name} differ from PyTorch's by {difference:.1e}")
                assert difference < 1e-3

            for batch, runs in [(1, 21), (16, 5)]:
                cases: dict[str, Callable[[], float]] = {
                    f"nbla {mode}": partial(ask, f"{mode} {batch}") for mode in ["static", "eager"]
                }
                cases |= {name: timed(partial(peer.infer, batch)) for name, peer in peers.items()}
                cases["ONNX Runtime"] = timed(partial(session.run, None, {"x": x[:batch].numpy()}))
                report(f"Inference at batch {batch}", runs, cases)
            steps = {name: timed(partial(peer.train, 16)) for name, peer in peers.items()}
            report("A step at batch 16", 3, {"nbla eager": partial(ask, "train 16"), **steps})


if __name__ == "__main__":
    main()
