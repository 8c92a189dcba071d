#!/usr/bin/env python3
"""Checks of integer inference through the `nbla` command, on the CVM model and the digits in ../shared.

    .ci/integer.py [--binaries FOLDER] [--shared FOLDER] [--run FOLDER]... CHECK...

`cargo test --workspace` builds what it runs, and it needs numpy. `accuracy` takes the folders that `train_lenet` or
`train_resnet` wrote. Without `--run`, it trains a LeNet for a few seconds.
"""

import argparse
import gzip
import itertools
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy

ROOT = Path(__file__).resolve().parent.parent
CALIBRATION_IMAGES = 1000


@dataclass
class Context:
    binaries: Path
    shared: Path
    runs: list[Path]
    folder: Path

    def run(self, program: str, *arguments: str | Path, **environment: str) -> None:
        command = [self.binaries / program, *arguments]
        subprocess.run(command, stdout=subprocess.DEVNULL, env=os.environ | environment, check=True)

    def saved(self, x: Any) -> Path:
        numpy.save(self.folder / "x.npy", x)
        return self.folder / "x.npy"

    def infer(self, model: Path, name: str, x: Any, **environment: str) -> Any:
        output = self.folder / "y.npy"
        self.run("nbla", "infer", model, "--input", f"{name}={self.saved(x)}", "--output", output, **environment)
        return numpy.load(output)


def settings() -> Iterator[dict[str, str]]:
    """Each SIMD level and several thread counts. A level that the processor lacks gives the next one below."""
    for level, threads in itertools.product(["baseline", "avx2", "avx512"], ["1", "2", "3", "8"]):
        yield {"NBLA_SIMD": level, "NBLA_THREADS": threads}


def cvm(context: Context) -> None:
    """CVM's ResNet gives exactly its recorded output, alone and anywhere in a batch."""
    model = context.shared / "cvm-model"
    rank, *numbers = map(int, (model / "input.txt").read_text().split())
    x = numpy.array(numbers[rank:], dtype=numpy.int32).reshape(1, *numbers[:rank])
    _, *expected = map(int, (model / "output.txt").read_text().split())
    batch = numpy.random.default_rng(0).integers(-128, 128, (23, *x.shape[1:]), dtype=numpy.int8)
    batch[[0, 11, 22]] = x
    first = context.infer(model, "data", batch)
    assert first[[0, 11, 22]].tolist() == [expected] * 3
    for setting in settings():
        assert context.infer(model, "data", x, **setting).tolist() == [expected], setting
        assert numpy.array_equal(context.infer(model, "data", batch, **setting), first), setting
    print(f"{expected} in {len(list(settings()))} settings")


def accuracy(context: Context) -> None:
    """A quantised classifier loses at most 0.15 points, is 3.5 times smaller, and has the same bits everywhere."""
    mnist, model = context.shared / "data/mnist", context.folder / "integer"

    def read(name: str, header: int) -> Any:
        return numpy.frombuffer(gzip.decompress((mnist / f"{name}-ubyte.gz").read_bytes()), numpy.uint8, offset=header)

    train, test = (read(f"{part}-images-idx3", 16).reshape(-1, 1, 28, 28) for part in ["train", "t10k"])
    train, test = (images.astype(numpy.float32) / 255 for images in [train[:CALIBRATION_IMAGES], test])
    labels = read("t10k-labels-idx1", 8)
    if not context.runs:
        context.run("train_lenet", "--data", mnist, "--steps", "1000", "--out", context.folder / "lenet")
    for run in context.runs or [context.folder / "lenet"]:
        context.run("nbla", "quantize", run / "model.nnp", "--input", context.saved(train), "--output", model)
        exact = numpy.concatenate([context.infer(run / "model.nnp", "x", part) for part in numpy.split(test, 10)])
        rounded = context.infer(model, "x", test)
        before, after = (int((scores.argmax(1) != labels).sum()) for scores in [exact, rounded])
        changed = int((exact.argmax(1) != rounded.argmax(1)).sum())
        large, small = (path.stat().st_size for path in [run / "parameters.safetensors", model / "params"])
        print(f"{run.name}: {before} errors of {len(labels)}, and {after} in 8 bits; {changed} answers changed")
        print(f"{run.name}: {large} bytes of parameters, and {small} in 8 bits: {large / small:.3f} times fewer")
        assert 100 * (after - before) <= 0.15 * len(labels) and large >= 3.5 * small
        for count, setting in enumerate(settings(), 1):
            assert context.infer(model, "x", test[: count**2], **setting).tobytes() == rounded[: count**2].tobytes()


CHECKS: dict[str, Callable[[Context], None]] = {"cvm": cvm, "accuracy": accuracy}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binaries", type=Path, default=ROOT / "target/debug")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--run", type=Path, action="append", default=[], metavar="FOLDER")
    parser.add_argument("checks", nargs="+", choices=CHECKS)
    options = parser.parse_args()
    for name in options.checks:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            CHECKS[name](Context(options.binaries.resolve(), options.shared.resolve(), options.run, Path(folder)))


if __name__ == "__main__":
    main()
