#!/usr/bin/env python3
"""Checks of model and data files that need other programs, NNabla's recorded cases, or much memory.

    .ci/formats.py [--binaries FOLDER] [--cases FOLDER] [--nnabla PYTHON] CHECK...

`cargo test --workspace --features nbla-examples/csv,nbla-examples/download,nbla-examples/images` builds what it runs.
`CARGO_TEST` replaces that command, for a build with other options. It needs numpy, safetensors, onnx, onnxruntime and
pillow. With `--nnabla`, `exports` runs each file in the NNabla of that Python too.
"""

import argparse
import json
import os
import resource
import shlex
import struct
import subprocess
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy
import onnx
import onnxruntime
from PIL import Image
from safetensors.numpy import load_file

ROOT = Path(__file__).resolve().parent.parent
TRAINERS = ["lenet", "resnet", "vae", "siamese", "vat", "dcgan"]
GIB = 1 << 30
FEATURES = "--features=nbla-examples/csv,nbla-examples/download,nbla-examples/images"


@dataclass
class Context:
    binaries: Path
    cases: Path
    nnabla: str | None
    folder: Path

    def run(self, program: str, *arguments: str | Path) -> resource.struct_rusage:
        """Runs a program that must succeed, and gives what it used."""
        with subprocess.Popen([self.binaries / program, *arguments], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, f"{program} {arguments} failed"
        return usage


def cargo_test(*arguments: str, target: str = "formats", **environment: Path) -> None:
    cargo = shlex.split(os.environ.get("CARGO_TEST", f"cargo test -q --workspace {FEATURES}"))
    command = [*cargo, "--test", target, "--", *arguments]
    subprocess.run(
        command, cwd=ROOT, env=os.environ | {name: str(path) for name, path in environment.items()}, check=True
    )


def recorded(context: Context) -> None:
    """NNabla's models give their recorded outputs, and LeNet its recorded losses."""
    models, output = context.cases / "models", context.folder / "y.npy"

    def compare(title: str, expected: object, *arguments: str | Path) -> None:
        context.run("nbla", "infer", *arguments, "--output", output)
        numpy.testing.assert_allclose(numpy.load(output), numpy.asarray(expected), rtol=1e-4, atol=1e-4)
        print(f"{title}: {numpy.abs(numpy.load(output) - expected).max():.1e}")

    for name in ["lenet", "resnet", "generator"]:
        case = models / f"{name}.safetensors"
        for kind in ["nnp", "h5", "protobuf"]:
            others = [] if kind == "nnp" else ["--parameters", f"{models / name}.{kind}"]
            compare(f"{name}.{kind}", load_file(case)["y"], models / f"{name}.nnp", "--input", f"x={case}", *others)
    digits = json.loads((models / "expected.json").read_text())["images"]
    logits = {name: digit["logits"] for name, digit in digits.items()}
    images = [f"--input=x={models / name}" for name in logits]
    # It was trained on raw pixels, and its file does not say so.
    compare("lenet_010000.nnp", list(logits.values()), models / "lenet_010000.nnp", "--white=255", *images)
    cargo_test("--ignored", NBLA_CASES=context.cases)


def exports(context: Context) -> None:
    """Other runtimes give our results, for the six trainers' models and for the table of the export tests."""
    folder, random = context.folder, numpy.random.default_rng(0)
    cargo_test("a_written_model", "a_named_size", NBLA_EXPORTS=folder)
    for name in TRAINERS:
        run, model = folder / f"run-{name}", folder / f"{name}.nnp"
        judge = ["--judge", f"{folder}/run-lenet/parameters.safetensors"] if name == "dcgan" else []
        context.run(f"train_{name}", "--steps", "3", "--batch-size", "8", "--out", run, *judge)
        (run / "model.nnp").rename(model)
        context.run("nbla", "convert", model, model.with_suffix(".onnx"))
        for batch in [1, 7]:
            x = random.normal(size=(batch, 100, 1, 1)) if name == "dcgan" else random.random((batch, 1, 28, 28))
            numpy.save(folder / "x.npy", x)
            context.run("nbla", "infer", model, "--input", folder / "x.npy", "--output", folder / "y.npy")
            numpy.savez(folder / f"{name}.{batch}.npz", x=x.astype("f4"), y=numpy.load(folder / "y.npy"))
    for model in sorted(folder.glob("*.onnx")):
        onnx.checker.check_model(model, full_check=True)
        session, worst = onnxruntime.InferenceSession(model), []
        for arrays in map(numpy.load, folder.glob(f"{model.stem}.*.npz")):
            [y] = session.run(["y"], {"x": arrays["x"]})
            assert y.shape == arrays["y"].shape, f"{model.name}: the shape is {y.shape}"
            worst.append(numpy.abs(y - arrays["y"]).max())
        print(f"ONNX Runtime, {model.stem}: {numpy.max(worst):.1e}", flush=True)
        assert len(worst) == 2 and numpy.max(worst) <= 1e-4
    if context.nnabla:
        for kind in ["protobuf", "npz"]:
            context.run("nbla", "convert", folder / "resnet.nnp", folder / f"weights.{kind}")
        subprocess.run([context.nnabla, ROOT / ".ci/run_nnabla.py", folder], check=True)


def functions(context: Context) -> None:
    """ONNX Runtime gives our results for each row of the table of samples that has a translation."""
    cargo_test("a_model_file_holds_an_operation", target="suite", NBLA_EXPORTS=context.folder)
    models, wrong = sorted(context.folder.glob("*.onnx")), []
    for model in models:
        onnx.checker.check_model(model, full_check=True)
        arrays = numpy.load(model.with_suffix(".npz"))
        [y] = onnxruntime.InferenceSession(model).run(["y"], {"x": arrays["x"]})
        if y.shape != arrays["y"].shape or not numpy.allclose(y, arrays["y"], rtol=1e-4, atol=1e-4, equal_nan=True):
            wrong.append(model.stem)
    print(f"ONNX Runtime, {len(models)} calls of single functions", flush=True)
    assert models and not wrong, wrong


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def limits(context: Context) -> None:
    """Bad files are refused within a second of processor time, under a memory cap of 1 GiB."""
    folder = context.folder
    hdf5 = (ROOT / "nbla-formats/tests/data/parameters.h5").read_bytes()
    header = b"{'descr': '<f4', 'fortran_order': False, 'shape': (100000, 100000)}\n"
    tensors = b'{"x":{"dtype":"F32","shape":[10000000000],"data_offsets":[0,40000000000]}}'
    loop = 'function { name: "f" type: "ReLU" input: "a" output: "a" }'
    executor = 'executor { network_name: "n" output_variable { variable_name: "a" } }'
    png = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 60000, 60000, 8, 2, 0, 0, 0)) + png_chunk(b"IDAT", b"")
    files = {
        "truncated.h5": (hdf5[:-9], "truncated"),
        "lying.h5": (hdf5.replace(struct.pack("<QQ", 2, 3), struct.pack("<QQ", 2, 1 << 33)), "claims"),
        "lying.npy": (b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header, "truncated"),
        "lying.protobuf": (b"\xc2\x0c\xff\xff\xff\xff\x7f", "claims"),
        "lying.safetensors": (struct.pack("<Q", len(tensors)) + tensors, "truncated"),
        "cyclic.nntxt": (f'network {{ name: "n" {loop} }} {executor}'.encode(), "cycle"),
        "nested.nntxt": (b"a{" * 1_000_000, "nested"),
        "long.nntxt": (b" " * (17 << 20), "at most"),
        "lying.png": (b"\x89PNG\r\n\x1a\n" + png, "60000"),
    }
    zeros = bytes(128 << 20)
    with zipfile.ZipFile(folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(33):
            archive.writestr(f"{number}.protobuf", zeros)
    bomb = (folder / "bomb.zip").read_bytes()
    lying = struct.pack("<I", 0xF000_0000).join(bomb.rsplit(struct.pack("<I", len(zeros)), 1))
    files |= {
        "bomb.nnp": (bomb, "limit"),
        "lying.npz": (lying, "zip archive"),
        "truncated.nnp": (bomb[:-30], "truncated"),
    }
    model = folder / "image.nntxt"
    model.write_text(
        'network { variable { name: "x" shape { dim: [-1, 3, 2, 2] } } function { type: "ReLU" input: "x" output: "y" } }'
    )
    for name, (contents, cause) in files.items():
        (folder / name).write_bytes(contents)
        arguments = ["infer", str(model), "--input"] if name.endswith("png") else ["info"]
        capped = [
            "sh",
            "-c",
            f'ulimit -v {GIB >> 10} && ulimit -t 1 && exec "$@"',
            "sh",
            str(context.binaries / "nbla"),
        ]
        start = time.perf_counter()
        result = subprocess.run([*capped, *arguments, folder / name], capture_output=True, text=True, check=False)
        print(f"{name}: {time.perf_counter() - start:.2f} s")
        assert result.returncode == 1 and cause in result.stderr.split(name)[-1], result


def memory(context: Context) -> None:
    """A parameter file of 1 GiB loads in 1.2 GiB. With `--nnabla`, so does one that h5py wrote."""
    folder, side = context.folder, 1 << 14
    numpy.lib.format.open_memmap(folder / "W.npy", "w+", "f4", (side, side)).flush()
    (folder / "W.nntxt").write_text(
        f'network {{ variable {{ name: "x" shape {{ dim: [-1, {side}] }} }} '
        f'variable {{ name: "W" type: "Parameter" shape {{ dim: [{side}, {side}] }} }} '
        'function { type: "Affine" input: ["x", "W"] output: "y" affine_param { base_axis: 1 } } }'
    )
    numpy.save(folder / "x.npy", numpy.ones(side))
    for kind in ["npy", "npz", "safetensors", "protobuf", "nnp", *(["h5"] if context.nnabla else [])]:
        path = folder / f"W.{kind}"
        if context.nnabla and kind == "h5":
            script = f"import h5py, numpy; h5py.File('{path}', 'w')['W'] = numpy.load('{folder}/W.npy', 'r')"
            subprocess.run([context.nnabla, "-c", script], check=True)
        elif kind != "npy":
            context.run("nbla", "convert", folder / "W.nntxt", path, "--parameters", folder / "W.npy")
        model = [path] if kind == "nnp" else [folder / "W.nntxt", "--parameters", path]
        peak = context.run("nbla", "infer", *model, "--input", folder / "x.npy").ru_maxrss * 1024 / GIB
        print(f"{kind}: {peak:.2f} GiB", flush=True)
        assert peak <= 1.2
        if kind != "npy":
            path.unlink()


def tabular(context: Context) -> None:
    """The example learns two clouds of points from a spreadsheet's file, and ONNX Runtime agrees."""
    random, table, model = numpy.random.default_rng(0), context.folder / "t.csv", context.folder / "t.onnx"
    labels = numpy.array([0, 1] * 100, dtype="i8")
    points = random.normal(size=(200, 2)) * [1, 100] + labels[:, None] * [8, 0]
    rows = [
        f"{a:.2f};{b:.2f};{'ny'[label]}\r\n".replace(".", ",") for (a, b), label in zip(points, labels, strict=True)
    ]
    table.write_bytes(("\ufeffClouds\r\n\r\na;b;kind\r\n" + "".join(rows)).encode())
    context.run("examples/tabular", table, "--steps", "200", "--output", model)
    [y] = onnxruntime.InferenceSession(model).run(None, {"x": points.astype("f4")})
    assert (y.argmax(1) == labels).all()


def finetune(context: Context) -> None:
    """The example learns the direction of stripes, and its export reads unseen ones. It downloads the weights."""
    random, model = numpy.random.default_rng(0), context.folder / "model.onnx"

    def stripes(label: int) -> Image.Image:
        wave = numpy.sin(numpy.arange(64) * random.uniform(0.3, 0.8) + random.uniform(0, 6)) / 2 + 0.5
        pixels = numpy.ones((64, 1, 1)) * wave[:, None] * random.uniform(100, 255, 3)
        return Image.fromarray((pixels if label else pixels.swapaxes(0, 1)).astype("u1"))

    for index in range(60):
        (context.folder / f"images/{index % 2}").mkdir(parents=True, exist_ok=True)
        stripes(index % 2).save(context.folder / f"images/{index % 2}/{index}.JPG")
    context.run("examples/finetune", context.folder / "images", "--size", "64", "--steps", "80", "--output", model)
    x = numpy.stack([numpy.asarray(stripes(index % 2), "f4").transpose(2, 0, 1) / 255 for index in range(20)])
    [y] = onnxruntime.InferenceSession(model).run(None, {"x": x})
    assert (y.argmax(1) == numpy.arange(20) % 2).all()


CHECKS: dict[str, Callable[[Context], None]] = {
    check.__name__: check for check in [recorded, exports, functions, limits, memory, tabular, finetune]
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binaries", type=Path, default=ROOT / "target/debug")
    parser.add_argument("--cases", type=Path, default=ROOT.parent / "shared/nnabla-cases")
    parser.add_argument("--nnabla", metavar="PYTHON")
    parser.add_argument("checks", nargs="+", choices=CHECKS)
    options = parser.parse_args()
    for name in options.checks:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            CHECKS[name](Context(options.binaries.resolve(), options.cases.resolve(), options.nnabla, Path(folder)))


if __name__ == "__main__":
    main()
