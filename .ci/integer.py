#!/usr/bin/env python3
"""Checks of integer inference through the `nbla` command, on the CVM model and the digits in ../shared.

    .ci/integer.py [--binaries FOLDER] [--shared FOLDER] [--run FOLDER]... CHECK...

`cargo test --workspace --features nbla-examples/csv` builds what it runs, and it needs numpy. `accuracy` takes the
folders that `train_lenet` or `train_resnet` wrote. Without `--run`, it trains a LeNet for a few seconds. `resnet18`
downloads timm's weights, and needs huggingface_hub, pillow, safetensors and scikit-image, whose photographs it uses.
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
        quiet = subprocess.DEVNULL
        subprocess.run(command, stdin=quiet, stdout=quiet, env=os.environ | environment, check=True)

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


def tabular(context: Context) -> None:
    """The example's model stays within a point of its accuracy, on columns of very different scales and offsets."""
    random, rows = numpy.random.default_rng(0), 5000
    table, model, integer = (context.folder / name for name in ["table.csv", "model.nnp", "integer"])
    z = random.normal(size=(3, rows))
    labels = (z.sum(0) > 0).astype(int)
    tables = {
        "income, ratio and age": [6e4 + 2e4 * z[0], 0.3 + 0.02 * z[1], 45 + 12 * z[2]],
        "year, time and rate": [2005 + 8 * z[0], 1.7e9 + 1e6 * z[1], 1e-6 * z[2]],
        "log-normal income, ratio and age": [5e4 * numpy.exp(z[0]), 0.3 + 0.02 * z[1], 45 + 12 * z[2]],
    }
    for name, columns in tables.items():
        x = numpy.stack(columns, 1).astype(numpy.float32)
        numpy.savetxt(table, numpy.column_stack([x, labels]), "%.9g", ",", header="a,b,c,kind", comments="")
        context.run("examples/tabular", table, "--output", model)
        context.run("nbla", "quantize", model, "--input", context.saved(x[:300]), "--output", integer)
        before, after = (100 * (context.infer(own, "x", x).argmax(1) == labels).mean() for own in [model, integer])
        print(f"{name}: {before:.2f}% right, and {after:.2f}% in integers")
        assert before > 98 and after >= before - 1


def resnet18(context: Context) -> None:
    """The logits of timm's ResNet-18 are within 5%, on other crops of the calibration's photographs and on others."""
    import skimage.data
    from huggingface_hub import hf_hub_download
    from PIL import Image
    from safetensors.numpy import save_file

    random, model, integer = numpy.random.default_rng(0), context.folder / "model.nnp", context.folder / "integer"

    def crops(names: str, count: int) -> Any:
        photographs = [Image.open(Path(skimage.data.data_dir) / name).convert("RGB") for name in names.split()]
        images = []
        for photograph in itertools.islice(itertools.cycle(photographs), count):
            side = min(photograph.size) * random.uniform(0.4, 1)
            left, top = (random.uniform(0, size - side) for size in photograph.size)
            images.append(numpy.asarray(photograph.resize((224, 224), box=(left, top, left + side, top + side))))
        normalised = (numpy.stack(images) / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
        return normalised.transpose(0, 3, 1, 2).astype(numpy.float32, order="C")

    known = "astronaut.png camera.png coffee.png grass.png hubble_deep_field.jpg ihc.png rocket.jpg"
    others = "brick.png chelsea.png coins.png motorcycle_left.png retina.jpg"
    cases = {"calibration": crops(known, 70), "other crops": crops(known, 35), "other photographs": crops(others, 35)}
    save_file({"x": cases["calibration"][:1]}, context.folder / "x.safetensors")
    weights = hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")
    context.run("examples/resnet18_speed", weights, context.folder)
    context.run("nbla", "quantize", model, "--input", context.saved(cases["calibration"]), "--output", integer)
    for name, x in cases.items():
        exact, rounded = (context.infer(own, "x", x) for own in [model, integer])
        error = numpy.sqrt(numpy.square(rounded - exact).mean())
        of_size, of_spread = error / numpy.sqrt(numpy.square(exact).mean()), error / exact.std()
        print(f"{name}: the logits are off by {of_size:.2%} of their size, and {of_spread:.1%} of their spread")
        # Most of the size is an offset that all classes share, so the spread is the harder measure.
        assert of_size < 0.05 and of_spread < 0.15


CHECKS: dict[str, Callable[[Context], None]] = {check.__name__: check for check in [cvm, accuracy, tabular, resnet18]}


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
